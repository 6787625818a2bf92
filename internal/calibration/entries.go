package calibration

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"cogvis/internal/textfile"
	"cogvis/internal/yamlhint"
)

// largestMB leaves room for the image points that some tools store beside the matrices.
const largestMB = 4

// entries holds a file's values, flattened, under lower-case names without punctuation:
// "cameramatrix" for camera_matrix's data, "cam0/intrinsics" for a nested one.
type entries map[string][]string

func readEntries(path string) (entries, error) {
	text, err := textfile.Read(path, largestMB)
	if err != nil {
		return nil, err
	}
	return parse(text)
}

var (
	// openCVDirective is OpenCV's first line, which is not YAML.
	openCVDirective = regexp.MustCompile(`(?m)^%YAML[: ]1\.\d[^\r\n]*`)
	bareNumbers     = regexp.MustCompile(`^[-+0-9.eE,\s]+$`)
	punctuation     = regexp.MustCompile(`[^a-z0-9]+`)
)

func parse(text []byte) (entries, error) {
	e := entries{}
	switch trimmed := bytes.TrimSpace(text); {
	case len(trimmed) == 0:
		return nil, errors.New("the file is empty")
	case trimmed[0] == '<':
		order, err := e.addXML(trimmed)
		e.nameSides(order)
		return e, err
	case bareNumbers.Match(trimmed):
		e[bareMatrix] = strings.Fields(strings.ReplaceAll(string(trimmed), ",", " "))
		return e, nil
	}
	var root yaml.Node
	if err := yaml.Unmarshal(openCVDirective.ReplaceAll(text, nil), &root); err != nil {
		return nil, fmt.Errorf("it is neither YAML, JSON nor XML: %w", yamlhint.Explain(text, err))
	}
	e.addYAML("", &root)
	var order []string
	for _, document := range root.Content {
		for i := 0; i < len(document.Content); i += 2 {
			order = append(order, within("", document.Content[i].Value))
		}
	}
	e.nameSides(order)
	return e, nil
}

// within returns the name of a child. A matrix's data goes by the matrix's name.
func within(parent, child string) string {
	const deepest = 200
	child = punctuation.ReplaceAllString(strings.ToLower(child), "")
	switch {
	case child == "data" || child == "" || len(parent) > deepest:
		return parent
	case parent == "":
		return child
	}
	return parent + "/" + child[:min(len(child), deepest)]
}

func (e entries) addYAML(name string, node *yaml.Node) {
	if node.Kind == yaml.AliasNode { // Nested aliases are not followed, as they can expand without bound.
		for _, item := range node.Alias.Content[:min(len(node.Alias.Content), 16)] {
			e[name] = append(e[name], item.Value)
		}
		node = node.Alias
		if node.Kind != yaml.ScalarNode {
			return
		}
	}
	if node.Kind == yaml.ScalarNode {
		e[name] = append(e[name], node.Value)
	}
	for i, child := range node.Content {
		childName := name
		if node.Kind == yaml.MappingNode {
			if i%2 == 0 {
				continue
			}
			childName = within(name, node.Content[i-1].Value)
		}
		e.addYAML(childName, child)
	}
}

// addXML returns the outermost names in their order.
func (e entries) addXML(text []byte) (order []string, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var open []string
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return order, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			name := "" // The root's name says nothing.
			if len(open) > 0 {
				name = within(open[len(open)-1], token.Name.Local)
			}
			if open = append(open, name); len(open) == 2 {
				order = append(order, name)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if words := strings.Fields(string(token)); len(open) > 0 && len(words) > 0 {
				e[open[len(open)-1]] = append(e[open[len(open)-1]], words...)
			}
		}
	}
}

// reading looks values up, and remembers the first that is malformed.
type reading struct {
	entries
	err error
}

// find returns the first of the space-separated names that is present.
func (e entries) find(names string) (name string, ok bool) {
	for name := range strings.FieldsSeq(names) {
		if len(e[name]) > 0 {
			return name, true
		}
	}
	return "", false
}

func (e entries) has(names string) bool {
	_, ok := e.find(names)
	return ok
}

func (e entries) word(names string) string {
	name, _ := e.find(names)
	if name == "" {
		return ""
	}
	return strings.ToLower(strings.Join(e[name], " "))
}

func (r *reading) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// numbers returns an entry of any length, or nil.
func (r *reading) numbers(names string) (values []float64) {
	name, ok := r.find(names)
	if !ok {
		return nil
	}
	for _, word := range r.entries[name] {
		value, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			r.fail("%s holds %.40q, where a number was expected", name, word)
		}
		values = append(values, value)
	}
	return values
}

// exactly returns an entry that must have n numbers.
func (r *reading) exactly(n int, what, names string) []float64 {
	values := r.numbers(names)
	switch {
	case values == nil:
		r.fail("the %s is missing", what)
	case len(values) != n:
		r.fail("the %s has %d numbers, where %d were expected", what, len(values), n)
	default:
		return values
	}
	return make([]float64, n)
}
