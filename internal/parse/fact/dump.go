package fact

import (
	"strconv"
	"strings"
)

var (
	kindNames = strings.Fields(`none root import class func param var assign return block name self member index call
		literal text number bool null list map pair spread choice element operation cast type regex cut`)
	roleNames = strings.Fields(`body source annotation base owner parameter declared value target test object key
		callee typearg arg item`)
	flagNames = strings.Fields(`exported static const abstract namespace new tagged markup loop append fallback plus
		symbol rest keys synthetic else case catch implicit enum interface address public private property settable
		transient marker override`)
)

func (k Kind) String() string { return kindNames[k] }

// String writes n on one line, for tests and debugging: (call (member get os) "HOME").
// A role is shown only where order does not imply it.
func (n Node) String() string {
	var out strings.Builder
	n.write(&out)
	return out.String()
}

func (n Node) write(out *strings.Builder) {
	switch n.Kind() {
	case Literal:
		out.WriteString(strconv.Quote(n.Name()))
		return
	case Name, Number, Bool:
		out.WriteString(n.Name())
		return
	}
	out.WriteString("(" + n.Kind().String())
	for bit, name := range flagNames {
		if n.Has(1 << bit) {
			out.WriteString("+" + name)
		}
	}
	if n.Name() != "" {
		out.WriteString(" " + n.Name())
	}
	for kid := range n.Children() {
		out.WriteByte(' ')
		switch role := kid.Role(); role {
		case Annotation, Base, Owner, Declared, Test, TypeArg:
			out.WriteString(roleNames[role] + ":")
		}
		kid.write(out)
	}
	out.WriteByte(')')
}
