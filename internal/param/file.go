package param

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cogvis/internal/textfile"
	"cogvis/internal/yamlhint"
)

const (
	// largestMB leaves room for a robot description, the largest value that people put in such files.
	largestMB = 16
	// maxEntries bounds what YAML aliases can multiply a small file into.
	maxEntries = 100_000
	sectionKey = "ros__parameters"
)

// ReadFile reads a ROS parameter file: node names or patterns, then ros__parameters, then the values.
func ReadFile(path string) (Overrides, error) {
	text, err := textfile.Read(path, largestMB)
	if err != nil {
		return nil, fmt.Errorf("parameter file %s: %w", path, err)
	}
	overrides, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("parameter file %s: %w", path, err)
	}
	return overrides, nil
}

func parse(text []byte) (Overrides, error) {
	var r reader
	for documents := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return r.overrides, nil
		} else if err != nil {
			return nil, yamlhint.Explain(text, err)
		}
		if err := r.nodes(document.Content[0], nil); err != nil {
			return nil, err
		}
	}
}

type reader struct {
	overrides Overrides
	entries   int
}

// nodes reads the levels above ros__parameters, which spell a node's name.
func (r *reader) nodes(level *yaml.Node, path []string) error {
	if level.Kind != yaml.MappingNode && level.ShortTag() != "!!null" {
		return fmt.Errorf("line %d: expected a node's name or /**, then %s (two underscores), then the parameters",
			level.Line, sectionKey)
	}
	return r.each(level, len(path), func(key string, value *yaml.Node) error {
		switch {
		case key != sectionKey:
			return r.nodes(value, append(slices.Clip(path), key))
		case len(path) == 0:
			return fmt.Errorf("%s needs a node's name or /** above it", sectionKey)
		case value.Kind != yaml.MappingNode && value.ShortTag() != "!!null":
			return fmt.Errorf("line %d: expected name: value pairs under %s", value.Line, sectionKey)
		}
		return r.values(value, strings.Join(path, "/"), nil)
	})
}

// values reads the levels below ros__parameters, which spell dotted names.
func (r *reader) values(level *yaml.Node, node string, path []string) error {
	return r.each(level, len(path), func(key string, value *yaml.Node) error {
		name := append(slices.Clip(path), key)
		if value.Kind == yaml.MappingNode {
			return r.values(value, node, name)
		}
		r.overrides = append(r.overrides, Override{Node: node, Name: strings.Join(name, "."), Value: value})
		return nil
	})
}

// each visits a mapping in the order of the file, through aliases and merge keys.
func (r *reader) each(mapping *yaml.Node, depth int, visit func(key string, value *yaml.Node) error) error {
	const maxDepth = 32
	for pair := range slices.Chunk(mapping.Content, 2) {
		if r.entries++; r.entries > maxEntries || depth > maxDepth {
			return fmt.Errorf("it has more than %d entries or %d levels", maxEntries, maxDepth)
		}
		key, value := pair[0], pair[1]
		if value.Alias != nil {
			value = value.Alias
		}
		var err error
		if key.ShortTag() == "!!merge" && value.Kind == yaml.MappingNode {
			err = r.each(value, depth+1, visit)
		} else {
			err = visit(key.Value, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
