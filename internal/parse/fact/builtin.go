package fact

// Meaning says what a name of a language's standard library does, where the evaluator needs that before it knows
// the receiver. What a call returns is a row of the catalogue instead.
type Meaning uint64

// The meanings of methods and functions.
const (
	// Appends adds its arguments to the list or text that it is called on.
	Appends Meaning = 1 << iota
	// AppendsAll adds the elements of its argument.
	AppendsAll
	// AppendsLine adds its argument and a line end.
	AppendsLine
	// AppendsFormat adds a format with {0} fields, filled with its other arguments.
	AppendsFormat
	// ReturnsAppended is a function that returns its first argument with the others added.
	ReturnsAppended
	// PrintsInto is a function that adds a format with % fields to its first argument.
	PrintsInto
	// WritesInto is a macro that adds its other arguments to the first.
	WritesInto
	// Merges is a method that copies another map's entries into its receiver.
	Merges
	// MergesInto is a function that copies other maps' entries into its first argument.
	MergesInto
	// Iterates passes each element of its receiver to a callback.
	Iterates
	// PassesPositionFirst and PassesPositionSecond pass a callback the position of an element, as that parameter.
	PassesPositionFirst
	PassesPositionSecond
	// Enumerates gives pairs of a position and an element.
	Enumerates
	// Awaits passes the result of its receiver to a callback.
	Awaits
	// StartsWith is a method that tests its receiver for a prefix.
	StartsWith
	// HasPrefix is a function that tests its first argument for a prefix.
	HasPrefix
	// Matches is a method that tests text against a regular expression. Either may be the receiver.
	Matches
	// ReplacesPattern is a replacement whose first argument is a regular expression, though written as text.
	ReplacesPattern
	// JoinsMapped is a join that takes a function to apply to each element.
	JoinsMapped
	// Prints gives its argument or receiver as text.
	Prints
	// Fails is a function or macro that throws or ends the program.
	Fails
	// LoadsModule is a function that imports the module that its argument names.
	LoadsModule
	// MixesIn is a call in a class's body that makes its arguments bases of the class.
	MixesIn
	// MakesList constructs an empty list.
	MakesList
	// MakesProperty is an annotation that lets a method be read like a field.
	MakesProperty
	// Length is a member that holds the size of a list or text.
	Length

	// These say what becomes of the elements of a collection that only a detector's type is known of.

	// PassesElements gives each element to a callback, whatever it then does with them.
	PassesElements
	// GivesElement returns one element.
	GivesElement
	// KeepsElements returns some of the elements again.
	KeepsElements
	// MapsElements returns a list of its callback's results.
	MapsElements
	// GivesItself returns its receiver, a copy, or what an optional holds.
	GivesItself
	// PassesItself gives its receiver to a callback.
	PassesItself
	// PassesArgument is a function that gives each element of one argument to another.
	PassesArgument

	// TextBuilder is the origin of an object that gathers text.
	TextBuilder
	// Joiner is a TextBuilder that puts its constructor's argument between the parts.
	Joiner
	// VagueType is a type that says nothing about where a value comes from.
	VagueType
	// NumberType is a type that cannot hold free text.
	NumberType
	// WrapperType is a type that stands for its first type argument.
	WrapperType
	// ListType is a sequence of its first type argument.
	ListType

	// Adds is any method that adds to its receiver.
	Adds = Appends | AppendsAll | AppendsLine | AppendsFormat
)

// commonBuiltins holds the names that mean the same in every language that has them.
var commonBuiltins = map[Meaning]string{
	Length:        "length Count Length",
	MakesProperty: "property cached_property",
	PassesElements: `each each_with_index each_with_object reverse_each map flat_map flatMap collect
		filter select reject find detect any? all? none? sort_by group_by index_by min_by max_by sum count forEach
		some every filter_map partition to_h uniq findIndex sortBy sortByDesc groupBy keyBy mapWithKeys transform
		contains first mapNotNull Select SelectMany Where Any All ForEach First FirstOrDefault Single
		SingleOrDefault OrderBy OrderByDescending GroupBy Sum anyMatch ifPresent for_each`,
	GivesElement: `first last find detect sample shift pop at min_by max_by findFirst findLast First
		FirstOrDefault Single SingleOrDefault Last firstOrNull single singleOrNull`,
	KeepsElements: `select filter reject sort sort_by sortBy sortByDesc toSorted slice to_a uniq unique reverse
		index_by keyBy compact take values stream iter into_iter toList Where ToList ToArray OrderBy OrderByDescending`,
	MapsElements: `map collect filter_map mapNotNull Select`,
	PassesItself: `tap yield_self also let`,
	PassesArgument: `sorted min max map filter groupby array_map array_filter usort each forEach find sortBy orderBy
		groupBy keyBy sumBy`,
	GivesItself: `orElseThrow orElse unwrap expect presence dup tap`,
	VagueType: `any Any object Object unknown mixed dynamic var auto void interface{} string String str CharSequence
		array map dict Dict Map Record HashMap Dictionary IDictionary Function Callable callable error byte bytes
		Union T ReturnType`,
	NumberType: `int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float float32 float64 double decimal long
		short ulong number bigint bool boolean Int Integer Long Short Double Float Boolean BigDecimal BigInteger
		Decimal i8 i16 i32 i64 u8 u16 u32 u64 usize isize f32 f64 UUID Uuid Guid DateTime DateOnly LocalDate
		LocalDateTime Instant Duration`,
	WrapperType: `Optional Option Result Promise Task ValueTask Awaitable Awaited Arc Rc Box Mutex RwLock Lazy Final
		ClassVar Annotated Readonly Partial Nullable Mono`,
	ListType: `[] list List Array ReadonlyArray Vec ArrayList IList IEnumerable ICollection IReadOnlyList Collection
		Iterable Sequence Set set MutableList Flux`,
}
