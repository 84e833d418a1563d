package client

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// MethodOfFlags returns the HTTP method that the flags of curl or wget ask for.
func MethodOfFlags(command fact.Node) string {
	found, previous := "GET", ""
	for arg := range command.Args() {
		word := arg.Name()
		isShort := strings.HasPrefix(previous, "-") && !strings.HasPrefix(previous, "--")
		switch {
		case isShort && strings.HasSuffix(previous, "X"), previous == "--request", previous == "--method":
			return cmp.Or(mount.Verb(word), table.AnyMethod)
		case strings.HasPrefix(word, "-X") && mount.Verb(word[2:]) != "":
			return mount.Verb(word[2:])
		case lex.Among(word, "-d -F --json --form"), lex.StartsWith(word, "--data", "--post-"):
			found = "POST"
		}
		previous = word
	}
	return found
}

// IsFlagValue tells whether a command's word belongs to a flag that takes no URL: the file of -o, the text of -H.
func IsFlagValue(v *resolve.Value) bool {
	word := cmp.Or(v.Use, v.Node)
	if !word.Traits().Commands {
		return false
	}
	previous := ""
	for arg := range word.Parent().Args() {
		if arg == word {
			break
		}
		previous = arg.Name()
	}
	if strings.HasPrefix(previous, "--") {
		return lex.Among(previous, "--output --header --data --referer --cacert --output-document --upload-file")
	}
	return strings.HasPrefix(previous, "-") && strings.ContainsAny(previous[len(previous)-1:], "oHdTeP")
}
