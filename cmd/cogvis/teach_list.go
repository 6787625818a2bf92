package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"cogvis/internal/memory/label"
	"cogvis/internal/memory/lesson"
	"cogvis/internal/memory/store"
	"cogvis/internal/memory/viewlist"
	"cogvis/internal/opencv"
	"cogvis/internal/raster"
	"cogvis/internal/what"
)

func teachingFromList(path string) (teaching, error) {
	rows, err := viewlist.Read(path)
	if err != nil {
		return teaching{}, fmt.Errorf("%s: %w", path, err)
	}
	labels, err := labelsOf(rows)
	if err != nil {
		return teaching{}, fmt.Errorf("%s: %w", path, err)
	}
	for i, row := range rows {
		if rows[i].File, err = locate(row.File, filepath.Dir(path)); err != nil {
			return teaching{}, fmt.Errorf("%s: line %d: %w", path, row.Line, err)
		}
	}
	return teaching{labels, func(yield func(lesson.Example) bool) {
		var read func() (*raster.Image, error)
		for i, row := range rows {
			if i == 0 || row.File != rows[i-1].File {
				read = sync.OnceValues(func() (*raster.Image, error) { return opencv.ReadImage(row.File) })
			}
			if !yield(listedExample(path, row, read)) {
				return
			}
		}
	}, len(rows)}, nil
}

func listedExample(list string, row viewlist.Row, read func() (*raster.Image, error)) lesson.Example {
	return lesson.Example{Label: row.Label, View: func() (view what.View, err error) {
		picture, err := read()
		if err == nil && row.Box.Empty() {
			row.Box = picture.Box()
		}
		if err == nil {
			view, err = what.NewView(picture, row.Box)
		}
		if err != nil {
			return view, fmt.Errorf("%s: line %d: %w", list, row.Line, err)
		}
		return view, nil
	}}
}

// labelsOf returns the rows' labels, and refuses a list past the memory's limits before any picture is read.
func labelsOf(rows []viewlist.Row) (labels []string, err error) {
	views := map[string]int{}
	objects := 0
	for _, row := range rows {
		key := label.Key(row.Label)
		if views[key]++; views[key] == 1 {
			labels = append(labels, row.Label)
			objects += min(len(key), 1)
		}
		if limit := store.ViewLimit(row.Label); views[key] > limit {
			return nil, fmt.Errorf("line %d: %s has more than %d views, which is the limit", row.Line, shownLabel(row.Label), limit)
		} else if objects > store.MaxObjects {
			return nil, fmt.Errorf("line %d: there are more than %d objects, which is the limit", row.Line, store.MaxObjects)
		}
	}
	return labels, nil
}

// locate finds a listed file beside the list, or else in the working folder. The list may come from a
// system with backslashes, or with another Unicode form.
func locate(name, listDir string) (string, error) {
	slashed := strings.ReplaceAll(name, `\`, "/")
	folders := []string{listDir, "."}
	if filepath.IsAbs(slashed) {
		folders = []string{""}
	}
	for _, folder := range folders {
		for _, spelling := range []string{name, slashed, norm.NFC.String(slashed), norm.NFD.String(slashed)} {
			if _, err := os.Stat(filepath.Join(folder, spelling)); err == nil {
				return filepath.Join(folder, spelling), nil
			}
		}
	}
	return "", fmt.Errorf("%s: no such file", filepath.Join(folders[0], name))
}
