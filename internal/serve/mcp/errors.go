package mcp

import (
	"context"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxError keeps an error under maxBytes even where JSON spells each of its bytes with six.
const maxError = maxBytes / 12

// boundErrors shortens errors, ours and the protocol's, since they repeat arguments of any length.
func boundErrors(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, request)
		if err != nil && len(err.Error()) > maxError {
			short := &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: withoutMiddle(err.Error())}
			if coded, ok := errors.AsType[*jsonrpc.Error](err); ok {
				short.Code = coded.Code
			}
			return nil, short
		}
		if call, ok := result.(*sdk.CallToolResult); ok && call != nil && call.IsError {
			for _, content := range call.Content {
				if text, ok := content.(*sdk.TextContent); ok {
					text.Text = withoutMiddle(text.Text)
				}
			}
		}
		return result, err
	}
}

// withoutMiddle keeps both ends of a long message: what went wrong, and what to do.
func withoutMiddle(text string) string {
	if len(text) <= maxError {
		return text
	}
	return strings.ToValidUTF8(text[:maxError/2]+"…"+text[len(text)-maxError/2:], "")
}
