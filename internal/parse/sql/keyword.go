package sql

import (
	"strings"
	"unicode/utf8"
)

// class says what a word may do. Few words are reserved: key, date and value are columns wherever an operand is due.
type class uint16

const (
	// reserved is never a bare column.
	reserved class = 1 << iota
	// constant is a whole operand.
	constant
	// infix is followed by an operand.
	infix
	// stops ends an expression, unless an operand is due and the word is not reserved.
	stops
	// joins leads up to a JOIN.
	joins
	// trailing follows an operand or a table, and is no alias.
	trailing
	typeName
	dateUnit
	// takesUnit is a function with an argument that is a unit or a type.
	takesUnit
	// english is a word of prose that nobody names a table or alias.
	english
)

type keyword struct {
	text  string
	class class
}

// maxKeyword is the length of the longest keyword.
const maxKeyword = len("sql_calc_found_rows")

var keywords = func() map[string]keyword {
	table := map[string]keyword{}
	for c, words := range map[class]string{
		reserved | stops: `select from where having union intersect except join on into returning limit create alter
			when then else end using for`,
		reserved | stops | joins: `inner cross natural straight_join`,
		reserved: `as case not distinct distinctrow all any some exists array leading trailing both asc desc variadic
			lateral prior symmetric sql_calc_found_rows sql_no_cache high_priority`,
		reserved | constant: `null true false default current_date current_time current_timestamp localtime
			localtimestamp current_user session_user system_user current_schema current_role current_catalog sysdate
			systimestamp utc_timestamp utc_date`,
		reserved | infix: `and or like ilike between in is by`,
		infix:            `xor regexp rlike glob match div mod zone escape to overlaps placing separator`,
		stops: `group order offset fetch window set values prewhere settings format qualify option output minus insert
			update delete merge truncate drop exec execute declare begin if while return print commit rollback loop do
			with lock connect raise perform elsif`,
		stops | joins: `left right full outer`,
		joins:         `global any all asof semi anti array`,
		trailing: `nulls collate over filter within final sample tablesample use force ignore indexed partition only
			isnull notnull at similar apply pivot unpivot`,
		typeName: `int integer bigint smallint tinyint mediumint serial bigserial text tinytext mediumtext longtext char
			character varchar nvarchar nchar varchar2 citext string fixedstring numeric decimal number real float double
			bool boolean bit date time datetime datetime2 datetime64 timestamp timestamptz uuid uniqueidentifier json
			jsonb blob bytea binary varbinary enum nullable lowcardinality money signed unsigned`,
		dateUnit: `year quarter month week day hour minute second millisecond microsecond nanosecond dayofyear weekday
			dayofweek isoweek iso_week epoch yy yyyy qq q mm m wk ww dd d dy dw hh mi n ss s ms`,
		takesUnit: `dateadd datediff datediff_big datepart datename datetrunc date_add date_sub date_diff date_part
			date_trunc timestampadd timestampdiff timestamp_diff timestamp_trunc datetime_diff datetime_trunc last_day
			convert try_convert get_format`,
		english: `the an your this that these those my our their its please you we was were has have been could cannot
			should must would did does failed fails succeeded successfully which here below above`,
	} {
		for _, w := range strings.Fields(words) {
			table[w] = keyword{w, table[w].class | c}
		}
	}
	return table
}()

func classOf(word string) class { return keywords[word].class }

// lowerWord returns a word in lower case, and its class. Most words in capitals are keywords, which need no copy.
func lowerWord(written string) (string, class) {
	var room [maxKeyword]byte
	lower, isChanged := room[:copy(room[:], written)], false
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i], isChanged = c|0x20, true
		} else if c >= utf8.RuneSelf {
			lower = nil
			break
		}
	}
	if len(lower) < len(written) {
		word := strings.ToLower(written)
		return word, classOf(word)
	}
	if known, ok := keywords[string(lower)]; ok {
		return known.text, known.class
	}
	if isChanged {
		return string(lower), 0
	}
	return written, 0
}

func (t *token) has(c class) bool { return t.class&c != 0 }

// object is what a CREATE, ALTER or DROP is about.
type object uint8

const (
	noObject object = iota
	tableObject
	viewObject
	routineObject
	indexObject
	schemaObject
	otherObject
)

// maxModifiers bounds the tokens before the kind of object, as in
// CREATE ALGORITHM=MERGE DEFINER=a@b SQL SECURITY DEFINER VIEW.
const maxModifiers = 20

func objectNamed(key string) object {
	switch key {
	case "table", "tables", "dictionary":
		return tableObject
	case "view":
		return viewObject
	case "function", "procedure", "proc", "trigger":
		return routineObject
	case "index":
		return indexObject
	case "schema":
		return schemaObject
	case "type", "sequence", "extension", "database", "role", "user", "policy", "domain", "rule",
		"publication", "event",
		"aggregate", "operator", "cast", "statistics", "server", "synonym", "collation", "privileges", "login":
		return otherObject
	}
	return noObject
}

// objectOf returns the first kind of object that the tokens name.
func objectOf(tokens []token) object {
	for i := range tokens[:min(len(tokens), maxModifiers)] {
		if found := objectNamed(tokens[i].key()); found != noObject {
			return found
		}
	}
	return noObject
}
