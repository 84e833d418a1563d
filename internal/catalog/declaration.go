package catalog

// Declaration says that some files declare names of one kind: by their paths, or by the keys in them.
type Declaration struct {
	Kind string `yaml:"kind"`
	// Files holds patterns of paths from the root. What stands below the last folder that a pattern spells out is
	// the file's name: for "**/templates/**", the name of shop/templates/orders/row.html is orders/row.html.
	Files []string `yaml:"files"`
	// NotBeside leaves out a folder that stands beside a file of this name, as Helm's templates do beside Chart.yaml.
	NotBeside string `yaml:"not_beside"`
	// Extensions says whether a name has its file's extensions. It has them if this is absent.
	Extensions Extensions `yaml:"extensions"`
	// Separator takes the place of "/" in a file's name.
	Separator string `yaml:"separator"`
	// Keys makes the names the keys, or the items of a list, under a dotted path in each file. The path "." is the
	// top, and a part "*" stands for any key.
	Keys string `yaml:"keys"`
	// Nested follows those keys down to the values, and joins them with ".". Each level is a name.
	Nested bool `yaml:"nested"`
}

// Extensions says how a name is made of a file's name.
type Extensions string

const (
	// WithoutExtensions cuts the file's name at its first dot.
	WithoutExtensions Extensions = "without"
	// EitherWay takes a use with or without the extensions.
	EitherWay Extensions = "either"
)

// Provision lists the names of one kind that a library itself declares or uses. They are never called unknown or
// unused.
type Provision struct {
	Kind string `yaml:"kind"`
	// Packages limits the provision to repositories that depend on one of these.
	Packages []string `yaml:"packages"`
	// Declares and Uses hold patterns with "{}" for any text. A name that the library declares still exists when the
	// repository's own declaration of it goes.
	Declares []string `yaml:"declares"`
	Uses     []string `yaml:"uses"`
}

// Templates says how an engine gets from a name to a file.
type Templates struct {
	// Folders holds the usual names of the folders in which it searches.
	Folders []string `yaml:"folders"`
	// Relative is set where a name is first sought beside the template that holds it.
	Relative bool `yaml:"relative"`
	// Dotted is set where "." separates folders as "/" does.
	Dotted bool `yaml:"dotted"`
	// ByBaseName is set where a file is known by the end of its path, whatever its folder.
	ByBaseName bool `yaml:"by_base_name"`
}
