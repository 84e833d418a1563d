package catalog

import (
	"bytes"
	_ "embed"
	"fmt"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed coverage.yaml
var coverageFile []byte

// Holders lists the libraries that hold names of one kind, each with its packages as "ECOSYSTEM NAME".
type Holders struct {
	Kind string `yaml:"kind"`
	// Read holds the libraries that have a reader, and Unread those that have none.
	Read   map[string][]string `yaml:"read"`
	Unread map[string][]string `yaml:"unread"`
}

// Coverage returns what is known of the libraries that manifests name. A test reads the file, so it cannot fail here.
var Coverage = sync.OnceValue(func() (all []Holders) {
	decoder := yaml.NewDecoder(bytes.NewReader(coverageFile))
	decoder.KnownFields(true)
	if err := decoder.Decode(&all); err != nil {
		panic(fmt.Errorf("catalogue file coverage.yaml: %w", err))
	}
	return all
})
