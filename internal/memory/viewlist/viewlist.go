// Package viewlist reads the lists of pictures that `cogvis teach --list` learns from, as people and
// spreadsheets save them.
package viewlist

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"cogvis/internal/memory/label"
	"cogvis/internal/raster"
	"cogvis/internal/textfile"
)

// The limits of one list.
const (
	maxRows   = 2_000_000
	largestMB = 256
)

// Row is one view to learn.
type Row struct {
	// Line is where the row stands in the list, from 1.
	Line int
	File string
	// Label is label.Clutter for a picture without any object.
	Label string
	// Box is the zero box for the whole picture.
	Box raster.Box
}

// Read reads a list from a file.
func Read(path string) ([]Row, error) {
	text, err := textfile.Read(path, largestMB)
	if err != nil {
		return nil, err
	}
	return parse(text)
}

func parse(text []byte) ([]Row, error) {
	if max(bytes.Count(text, []byte("\n")), bytes.Count(text, []byte("\r"))) > maxRows+1 {
		return nil, fmt.Errorf("the list has more than %d rows, which is the limit: split it", maxRows)
	}
	head, body, err := findHeader(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	if err != nil {
		return nil, err
	}
	reader := newReader(body, head.separator)
	var rows []Row
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		if cells = trimmed(cells); len(cells) == 0 || slices.Equal(cells, head.cells) || isComment(cells) {
			continue
		}
		row, err := head.parse(cells)
		row.Line = head.line + line
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, errors.New("the list has no rows below its header")
	}
	return rows, nil
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

func isComment(cells []string) bool { return strings.HasPrefix(cells[0], "# ") }

// trimmed removes the space round each cell, and the empty cells at the end.
func trimmed(cells []string) []string {
	used := 0
	for i := range cells {
		if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" {
			used = i + 1
		}
	}
	return cells[:used]
}

func (h header) parse(cells []string) (row Row, err error) {
	cell := func(name string) string {
		if i, ok := h.columns[name]; ok && i < len(cells) {
			return cells[i]
		}
		return ""
	}
	row.File, row.Label = cell("file"), cell("label")
	switch {
	case len(cells) > h.width:
		return row, fmt.Errorf("it has %d cells, and the header has %d: put quotes round text that holds %q", len(cells), h.width, h.separator)
	case strings.ContainsRune(row.File+row.Label, utf8.RuneError):
		return row, errors.New("it is not UTF-8 text: save the list as \"CSV UTF-8\"")
	case slices.ContainsFunc(cells, h.swallowsRows):
		return row, errors.New("a quotation mark is not closed")
	case row.File == "":
		return row, errors.New("it names no file")
	}
	if row.Label != label.Clutter {
		if row.Label, err = label.Clean(row.Label); err != nil {
			return row, err
		}
	}
	row.Box, err = parseBox([4]string{cell("x"), cell("y"), cell("w"), cell("h")}, h.separator)
	return row, err
}

// swallowsRows reports whether a cell holds what look like further rows of the list.
func (h header) swallowsRows(cell string) bool {
	_, below, _ := strings.Cut(cell, "\n")
	return strings.Count(below, string(h.separator)) >= len(h.columns)-1
}
