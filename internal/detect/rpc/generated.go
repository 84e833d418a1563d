package rpc

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// What the generators call the parts of a service, whose name stands for "{}".
var (
	// stubForms make a stub, or are the type of one. Those with a dot are matched with the last parts of a path.
	stubForms = strings.Fields(`{}Stub {}AsyncStub {}BlockingStub {}BlockingV2Stub {}FutureStub {}CoroutineStub
		{}Client New{}Client {}PromiseClient {}ClientImpl {}Grpc.newStub {}Grpc.newBlockingStub {}Grpc.newFutureStub
		{}Grpc.newBlockingV2Stub {}.Stub {}.Stub.new {}Client.new {}Client.connect {}Client.with_interceptor`)
	// serverForms are what a server's class extends, embeds or implements.
	serverForms = strings.Fields(`{}Servicer {}ImplBase {}CoroutineImplBase {}Base {}.Service Unimplemented{}Server
		Unimplemented{}Handler {}Server I{}Server {}Implementation {}Controller {}Grpc.AsyncService`)
	// registerForms are given a server's object.
	registerForms = strings.Fields(`Register{}Server add_{}Servicer_to_server New{}Handler`)
	// definitionForms describe a service to a call that serves it, or makes its client.
	definitionForms = strings.Fields(`{}.service {}Service {}Definition {}`)
)

// stubMethods are a stub's own, and no rpc. Those that start with "with" give the stub back.
const stubMethods = `close Close waitForReady getChannel getCallOptions makeUnaryRequest clone bind call apply toString
	send_compressed accept_compressed max_decoding_message_size max_encoding_message_size`

// passingMethods give back what they are called on, or what it holds.
const passingMethods = `unwrap expect clone map_err into_inner send_compressed accept_compressed
	max_decoding_message_size max_encoding_message_size`

// serviceIn returns the service that a dotted path ends with in one of some forms, or "".
func (x *index) serviceIn(dotted string, forms []string) string {
	for _, form := range forms {
		before, after, _ := strings.Cut(form, resource.Hole)
		if head, ok := strings.CutSuffix(dotted, after); ok {
			if name, ok := strings.CutPrefix(catalog.LastPart(head), before); ok && x.services[name] != nil {
				return name
			}
		}
	}
	return ""
}

// isHandWritten tells whether a value is a definition of the repository's own, whose name only looks generated.
func isHandWritten(v *resolve.Value) bool {
	isDefinition := v.Kind == resolve.Class || v.Kind == resolve.Instance || v.Kind == resolve.Func
	return isDefinition && !v.Node.File().Generated
}

// pathOf returns the names of a type, or of a chain of members.
func pathOf(n fact.Node) string {
	if n.Kind() == fact.Type {
		return n.Name()
	}
	return n.Dotted()
}

// importedServices returns the services that a file's generated code leaves no doubt about, for a repository that
// calls another's and has no .proto file.
func importedServices(_ *resolve.Evaluator, file *fact.File) (names []string) {
	imports := false
	for statement := range file.Root().Kids(fact.Body) {
		imports = imports || statement.Kind() == fact.Import && detect.Mentions(statement, "grpc", "Grpc")
	}
	if !imports || !file.Language.IsCode() {
		return nil
	}
	for call := range file.Root().Below(fact.Call) {
		name, holder := call.CallName(), call.Receiver().Name()
		switch {
		case strings.HasSuffix(holder, "_pb2_grpc") && strings.HasSuffix(name, "Stub"):
			names = append(names, strings.TrimSuffix(name, "Stub"))
		case strings.HasSuffix(holder, "Grpc") && strings.HasSuffix(name, "Stub"):
			names = append(names, strings.TrimSuffix(holder, "Grpc"))
		case lex.EndsWith(holder, "pb", "v1") && strings.HasPrefix(name, "New") && strings.HasSuffix(name, "Client"):
			if service := strings.TrimSuffix(name[len("New"):], "Client"); service != "" {
				names = append(names, service)
			}
		}
	}
	return names
}
