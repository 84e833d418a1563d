package catalog

// Model says what some methods of an ORM or query builder do. They are picked by name alone: that the receiver is
// one of the library's queries is known from the model or table that it started at, which no origin shows.
type Model struct {
	Methods []string `yaml:"methods"`
	// On lists what the methods are called on; a query, if absent.
	On []Subject `yaml:"on"`
	// Takes says what each positional argument is. The last holds for all further ones.
	Takes []Operand `yaml:"takes"`
	// Keys says what the names of named arguments are.
	Keys Operand `yaml:"keys"`
	// Write is set when the statement writes its table.
	Write bool `yaml:"write"`
	// Gives is the result; the query itself, if absent.
	Gives Subject `yaml:"gives"`
	// Passes is the first parameter of a callback.
	Passes Subject `yaml:"passes"`
}

// Subject is what a method is called on, gives or passes.
type Subject string

// The subjects.
const (
	// Query is a query, or the model that starts one.
	Query Subject = "query"
	// Record is one row as an object, and Records a collection of them in memory.
	Record  Subject = "record"
	Records Subject = "records"
	// Rows is a query that gives plain maps in place of records, and Scalars one that gives values without names.
	Rows    Subject = "rows"
	Scalars Subject = "scalars"
	// Pair is a tuple that starts with a record.
	Pair Subject = "pair"
	// Keys picks the methods that give a map whose keys their arguments name: permit, only. An argument that is not
	// skipped holds names. So do the keys of named arguments, or their values if the row's keys are "listed".
	// The map also has the keys of the receiver, unless the row gives "keys".
	Keys Subject = "keys"
	// Nothing is a result that holds no model.
	Nothing Subject = "nothing"
	// Repository is a result that stands for the table, and touches it only once a method is called on it.
	Repository Subject = "repository"
	// Related is a query on the relation that the first argument names, and Subquery one that has no table yet.
	Related  Subject = "related"
	Subquery Subject = "subquery"
	// Anything is any receiver, or none: the first argument or type argument is the model.
	Anything Subject = "anything"
	// Doubtful is a receiver that could not be followed. Only the SQL among the arguments is read.
	Doubtful Subject = "doubtful"
	// Body is the body of a model's class.
	Body Subject = "body"
	// Inner picks functions that stand among the arguments of a query's method: Q(), F().
	Inner Subject = "inner"
	// Option picks the keys of an object of options instead of methods: where, select.
	Option Subject = "option"
)

// Operand says what an argument of a query's method is.
type Operand string

// The operands. Wherever a name may stand, so may a list of names or a map whose keys are names.
const (
	Skip Operand = "skip"
	// Target is a model, or records of it, that the query is on unless it has a table already.
	Target Operand = "model"
	// From is a model or the name of a table, perhaps with an alias, that the query is on.
	From Operand = "table"
	// Join is a further model, table or relation, or SQL that joins one.
	Join Operand = "join"
	// Alias names the latest table.
	Alias Operand = "alias"
	// Relation names relations of the model.
	Relation Operand = "relation"
	// Field names what is read. Filter does too, where an output alias cannot stand. Set names what is written.
	Field  Operand = "field"
	Filter Operand = "filter"
	Set    Operand = "set"
	// Listed names what is written if the statement writes, and else what is read.
	Listed Operand = "listed"
	// Attribute and SetAttribute name attributes of a record, which need not be columns.
	Attribute    Operand = "attribute"
	SetAttribute Operand = "set-attribute"
	// Condition, Ordering, Selection and Assignments are names, or SQL for that clause.
	Condition   Operand = "condition"
	Ordering    Operand = "ordering"
	Selection   Operand = "selection"
	Assignments Operand = "assignments"
	// Pivot names a column of the table between the two ends of a relation.
	Pivot Operand = "pivot"
	// Omitted names the keys that are taken out of a map.
	Omitted Operand = "omitted"
	// Options is an object whose keys the Option rows describe.
	Options Operand = "options"
)

// ModelRows returns the Model rows of one file of the catalogue, such as "python/django-orm.yaml".
func ModelRows(file string) ([]*Model, error) {
	library, err := read(file)
	if err != nil {
		return nil, err
	}
	var models []*Model
	for _, row := range library.Rows {
		if row.Model != nil {
			models = append(models, row.Model)
		}
	}
	return models, nil
}
