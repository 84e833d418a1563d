package catalog

// Setting says what Names cannot about a library of settings.
type Setting struct {
	// UpperIsEnv says that a config key in capitals names an env variable, because the library reads both.
	UpperIsEnv bool `yaml:"upper_is_env"`
	// Strict says that a read of a missing setting throws, so that testing its result is no fallback.
	Strict bool `yaml:"strict"`
	// Made says that the row is about calling the object that a class makes, which has the origin of the class.
	Made bool `yaml:"made"`
	// Section is the argument that names the section, where the key is another. Path says that all arguments are keys.
	Section *Argument `yaml:"section"`
	Path    bool      `yaml:"path"`

	// Member says of a row without Names that the member is a setting if it is known as one: for "env" a variable
	// that a Schema has, for "config" a key that a settings file declares.
	Member string `yaml:"member"`
	// Schema is the argument that is a map with a variable's name as each key.
	Schema *Argument `yaml:"schema"`
	// Declares is the argument that is a class, a module or a map whose names in capitals become config keys.
	Declares *Argument `yaml:"declares"`
	// Binds says that the call fills the fields of a type with settings.
	Binds *Binding `yaml:"binds"`
	// Whole says that the call gives the whole environment, to be matched with a table of options nearby.
	Whole bool `yaml:"whole"`
	// EnvPrefix says that the argument starts the variables that the library derives from config keys, and Automatic
	// that from this call on it derives one from every key. Derives says that a call does so for its one argument:
	// "always", or "automatic" only then.
	EnvPrefix bool   `yaml:"env_prefix"`
	Automatic bool   `yaml:"automatic"`
	Derives   string `yaml:"derives"`
	// Deploys says that the first argument is the host name of one of the repository's own services.
	Deploys bool `yaml:"deploys"`
}

// Binding is a call that fills a type's fields. The type is the call's or its receiver's type argument, if there is
// one.
type Binding struct {
	// Kind is "env" or "config".
	Kind string `yaml:"kind"`
	// Argument is the value to fill.
	Argument `yaml:",inline"`
	// Prefix is the argument that gives the variables' prefix, or the section.
	Prefix *Argument `yaml:"prefix"`
	// Tag is the struct tag that renames a field.
	Tag string `yaml:"tag"`
	// Declared limits the fields to those whose keys a settings file declares, for a reader of any data.
	Declared bool `yaml:"declared"`
}
