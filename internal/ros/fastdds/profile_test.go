package fastdds

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAUsersTransportsAreKept(t *testing.T) {
	prefix := t.TempDir()
	if err := os.CopyFS(filepath.Join(prefix, "share/cogvis/params"), os.DirFS("../../../params")); err != nil {
		t.Fatal(err)
	}
	for _, chosen := range ownTransports {
		for _, name := range ownTransports {
			t.Setenv(name, "")
		}
		t.Setenv(chosen, "theirs")
		if err := PreferLargeSegment(filepath.Join(prefix, "lib/cogvis/composed")); err != nil {
			t.Fatal(err)
		}
		for _, name := range ownTransports {
			if value := os.Getenv(name); (value == "theirs") != (name == chosen) || name != chosen && value != "" {
				t.Errorf("with %s set, %s became %q", chosen, name, value)
			}
		}
	}
}
