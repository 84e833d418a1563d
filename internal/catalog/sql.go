package catalog

// SQL says that a call takes SQL. Statements are recognised by their content anyway; a row lets fragments, and
// statements that read like English, count too. A guessed row, or one that takes the Rest, vouches for statements only.
type SQL struct {
	Argument `yaml:",inline"`
	// Fragment lets a guessed row vouch for fragments too.
	Fragment bool `yaml:"fragment"`
	// Binds is set when the call turns the holes of an interpolated string into parameters.
	Binds bool `yaml:"binds"`
	// Mapper is set when the text is in MyBatis's notation.
	Mapper bool `yaml:"mapper"`
}
