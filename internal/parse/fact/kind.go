// Package fact is the one small tree that every language and file format is lowered to.
//
// Facts know nothing of SQL or Flask, and depend on one file alone, so they can be cached. Nodes are fixed-size
// records in one slice, in pre-order: the collector has nothing to trace, and "inside" is a comparison of two numbers.
package fact

// Kind says what a node is. Each kind's comment lists the roles of its children.
type Kind uint8

// Definitions and statements. Any expression may also stand as a statement.
const (
	// None is the kind of the zero Node.
	None Kind = iota
	// Root is the file: Body.
	Root
	// Import binds its name to a module, or to one member of it: Source, a Name that holds the module as written,
	// and optionally Value, a Name that holds the member ("default" for an ES default import). The name "*" brings
	// in every member, and "" none. With Exported it is a re-export.
	Import
	// Class is any named type, or with Namespace a block of names (Ruby module, Rust mod): Annotation, Base, Body.
	// Fields, record components and constructor properties are Vars in its Body. An alias has its target as Base.
	Class
	// Func is a function, method, lambda or block; only a lambda or block has no name: Annotation, Owner (the Type
	// of a method that stands outside its class), Parameter, Declared (the result), Body. The value of an expression
	// body, or the last expression where the language returns that, is wrapped in a Return.
	Func
	// Param is a parameter: Annotation, Declared, Value (its default). A receiver is no Param: its uses are Self.
	Param
	// Var defines a variable, constant or field: Annotation, Declared, Value. Where a language has no declarations,
	// each assignment to a bare name is a Var.
	Var
	// Assign stores into something that exists: Target (a Name, Member or Index), Value.
	Assign
	// Return leaves a function: Value.
	Return
	// Block holds statements that may not run, or with Loop may run often: Test, Body. Each arm of an if, switch or
	// try is one Block; Else, Case and Catch tell them apart. Ruby's unless has its Test under a "!".
	// Statements that always run (a with or using body) stand directly in the parent.
	Block

	// Name is an identifier. A PHP variable keeps its "$", so that $config and config() differ.
	Name
	// Self is this, self, cls, $this, static, Self or a Go receiver; named "super", it is the base class's view.
	// Ruby's @x is a Member of it.
	Self
	// Member is a.b, a->b or a::b: Object.
	Member
	// Index is a[k]: Object, Key.
	Index
	// Call is a call, construction (New), struct literal (New, with Pairs), tagged template (Tagged), macro,
	// annotation or element (Markup): Callee, TypeArg, Arg. A named argument is a Pair. A block is the last Arg.
	// An annotation is a Call even when written without parentheses.
	Call
	// Literal is constant text that stands in the source byte for byte from At, or one decoded escape.
	Literal
	// Text is a concatenation or template: Item. Its Literals are split at each escape, hole and stripped indent.
	Text
	// Number is a numeric literal; its name is the source text.
	Number
	// Bool has the name "true" or "false".
	Bool
	// Null is nil, null, None or undefined.
	Null
	// List is an array, tuple or set: Item. With Loop it is a comprehension, whose Body defines the loop variables
	// and whose one Item repeats.
	List
	// Map is a dictionary or object literal: Item, each a Pair or Spread. A method is a Pair whose Value is a Func.
	Map
	// Pair is an entry or a named argument: Key (a Literal, also for a bare word), Value.
	Pair
	// Spread is ...x, *x or **x: Value.
	Spread
	// Choice is one of its Items: a ternary, an if or match expression, or with Fallback a ?? b, a || b, a or b.
	// Conditions are kept under Test.
	Choice
	// Element is any one element of its Object: the value of a loop variable. With Keys it is any one key.
	Element
	// Operation is any other expression, kept for the calls inside it: Item. Its name is the operator, if any.
	// Negation is "!" or "not", and "is not" and "not in" are one operator each. A throw or raise is "throw", and
	// a jump to a loop's next round "continue". Await, try, parentheses, references and non-null marks leave no node.
	// "result" stands for a later result of the call that its statement assigns; its Item is the position.
	Operation
	// Cast is its Value seen as the type Declared.
	Cast
	// Type is a type as written, its parts joined by ".", without pointer or optional marks: TypeArg.
	// An array or slice is named "[]", and a built-in map "map".
	Type
	// Regex is a regular expression literal: Item (its interpolations). Its name is the pattern, without delimiters,
	// options, or the blanks and comments of extended mode.
	Regex
	// Cut is a place where the reader met a limit: Value (the limit, a Number). Its name says what was counted. It
	// stands under the Root as an Annotation.
	Cut
)

// Role says what a node is to its parent.
type Role uint8

// The roles. See Kind for which parent has which.
const (
	Body Role = iota
	Source
	Annotation
	Base
	Owner
	Parameter
	Declared
	Value
	Target
	Test
	Object
	Key
	Callee
	TypeArg
	Arg
	Item
	roleCount
)

// A record has 16 bits for the roles of its children. This stops compiling when they are too few.
const _ uint16 = 1 << (roleCount - 1)

// Flag refines a kind.
type Flag uint32

// The flags, with the kinds that take them.
const (
	// Exported marks a Class, Func, Var or Import that an ES or CommonJS module exports, or a shell script.
	// An export that is no local name (export default, export {a as b}, exports.b =, module.exports =) is a
	// Synthetic Var named "default", "b" or "module.exports".
	Exported Flag = 1 << iota
	// Static marks a Func or Var that belongs to the class itself, a Class that is its own instance (a Kotlin
	// object), and a Member written with "::".
	Static
	// Const marks a Var that the language keeps from changing.
	Const
	// Abstract marks an abstract Class, interface or trait.
	Abstract
	// Namespace marks a Class that only groups names.
	Namespace
	// New marks a Call that constructs, and a Func that is a constructor.
	New
	// Tagged marks a Call that is a tagged template; its one Arg is the text.
	Tagged
	// Markup marks a Call that is an element of JSX, HTML or XML: attributes are Pairs, children the other Args.
	Markup
	// Loop marks a Block that repeats, and a List that is a comprehension.
	Loop
	// Append marks an Assign that adds to its target (+=, .=, <<, x[] = v).
	Append
	// Fallback marks a Choice whose later Items stand in when the first is missing.
	Fallback
	// Plus marks a Text written with "+", whose operands may turn out to be numbers or lists, and an
	// Assign written with "+=".
	Plus
	// Symbol marks a Literal written as a symbol, a bare key or an argument's name.
	Symbol
	// Rest marks a Param that gathers the remaining arguments.
	Rest
	// Keys marks a Param that gathers named arguments, a Spread of them (**x), and an Element that is a key.
	Keys
	// Synthetic marks a node that lowering made up, such as the temporary of a destructuring.
	Synthetic
	// Else marks a Block that continues the if before it: an else, or with a Test an else-if.
	Else
	// Case marks a Block that is an arm of a switch, match or when. Its Tests are patterns rather than conditions.
	Case
	// Catch marks a Block that handles an exception.
	Catch
	// Implicit marks a Return that no keyword spells: the last value of a Ruby method or block.
	Implicit
	// Enum marks a Class that is an enumeration. In Go that is a named type with constants in the same file.
	Enum
	// Interface marks a Class that is an interface. It is Abstract too.
	Interface
	// Address marks an expression whose address is taken (&x), so that a call may change it.
	Address
	// Public and Private mark a definition of Java, Kotlin, C# or PHP that is written with that modifier.
	Public
	Private
	// Property marks a Var that C# declares with accessors, or as a parameter of a record.
	Property
	// Settable marks a Property that can be given a value: it has set or init, or is a record's parameter.
	Settable
	// Transient marks a field that is not stored: Java's transient, or a Kotlin property with a getter or delegate.
	Transient
	// Marker marks a Class that defines an annotation: @interface, annotation class.
	Marker
	// Override marks a Func of C# or Kotlin that is written with that modifier.
	Override
	// dotted marks a callee whose name has a dot. Every pass asks for the name of every call, and with this it need
	// not look at the text.
	dotted
)
