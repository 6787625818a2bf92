package viewlist

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cogvis/internal/raster"
)

const clean = "file,label,x,y,w,h\na b.png,Café,10,-2.5,1200,40\nwall.png,,,,,\n"

func TestListsAsPeopleSaveThem(t *testing.T) {
	want := []Row{{File: "a b.png", Label: "Café", Box: raster.Box{X: 10, Y: -2.5, W: 1200, H: 40}}, {File: "wall.png"}}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, list := range map[string]string{
		"clean":        clean,
		"Windows":      "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac":      strings.ReplaceAll(clean, "\n", "\r"),
		"Unicode text": utf16,
		"European":     "sep=;\nFile;Label;X;Y;W;H\na b.png;Cafe\u0301;10,0;−2,5;1.200,0;40\n;;;;;\nwall.png;;;;;\n",
		"titled":       "Views of the kitchen,,,\n\n,Label , File name,Width (px),Height,x,y,note\n, Café ,\"a b.png\",1 200,40,10,-2.5,best\n# a remark\n,,wall.png\n",
		"joined":       "file,label,x,y,w,h\na b.png,Café,10,-2.5,1.2e3,40\nfile,label,x,y,w,h\nwall.png",
	} {
		path := filepath.Join(t.TempDir(), "views.csv")
		_ = os.WriteFile(path, []byte(list), 0o600)
		got, err := Read(path)
		for i := range got {
			got[i].Line = 0
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	for list, cause := range map[string]string{
		"":                                        "no header",
		"a.png,mug,1,2,30,40\n":                   "no header",
		"file,label\na.png,\"mug\nb.png,cup\n":    "line 2: a quotation mark",
		"file,label\n":                            "no rows",
		"file,label,x,y\n":                        "all the columns",
		"file,label,xmin,ymin,xmax,ymax\n":        "all the columns",
		"file,label,label\n":                      "remove one",
		"file,label\na.png,mug, red\n":            "line 2: it has 3 cells",
		"file,label\na.png,caf\xe9\n":             "line 2: it is not UTF-8",
		"title\n" + clean + "\n,mug,1,2,3,4\n":    "line 6: it names no file",
		clean + "a.png,mug,1,2,,4\n":              `line 4: w is ""`,
		clean + "a.png,mug,1,2,NaN,4\n":           `w is "NaN"`,
		clean + "a.png,mug,1,2,0,4\n":             "give it a size",
		clean + "a.png,mug,.1,.2,.5,.5\n":         "in pixels",
		clean + "a.png,mug,\"1,234\",2,30,40\n":   "could be 1234",
		"file;label;x;y;w;h\na;b;1.234;2;30;40\n": "could be 1234",
	} {
		if _, err := parse([]byte(list)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", list, err, cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Add("file;label;x;y;w;h\n\"a\nb\";c;1,5;2;3;4")
	f.Fuzz(func(t *testing.T, list string) {
		rows, _ := parse([]byte(list))
		for _, row := range rows {
			if row.File == "" || row.Line < 2 || (row.Box != raster.Box{} && row.Box.Empty()) {
				t.Errorf("accepted %+v", row)
			}
		}
	})
}
