package syntax

import (
	"github.com/smacker/go-tree-sitter/csharp"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/kotlin"
	"github.com/smacker/go-tree-sitter/php"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/ruby"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
)

// The grammars that are linked in.
var (
	CSharp     = &Grammar{load: csharp.GetLanguage}
	Java       = &Grammar{load: java.GetLanguage}
	JavaScript = &Grammar{load: javascript.GetLanguage}
	Kotlin     = &Grammar{load: kotlin.GetLanguage}
	PHP        = &Grammar{load: php.GetLanguage}
	Python     = &Grammar{load: python.GetLanguage}
	Ruby       = &Grammar{load: ruby.GetLanguage}
	Rust       = &Grammar{load: rust.GetLanguage}
	TSX        = &Grammar{load: tsx.GetLanguage}
	TypeScript = &Grammar{load: typescript.GetLanguage}
)
