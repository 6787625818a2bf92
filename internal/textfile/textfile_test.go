package textfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachUnicodeFormGivesTheSameText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "text")
	for _, saved := range []string{"aé", "\ufeffaé", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a\x00\xe9"} {
		_ = os.WriteFile(path, []byte(saved), 0o600)
		if text, err := Read(path, 1); string(text) != "aé" || err != nil {
			t.Errorf("%q was read as %q, %v", saved, text, err)
		}
	}
}

func TestTheLimitHoldsForFilesAndStreams(t *testing.T) {
	path := filepath.Join(t.TempDir(), "text")
	_ = os.WriteFile(path, make([]byte, 1<<20), 0o600)
	if text, err := Read(path, 1); len(text) != 1<<20 {
		t.Errorf("a file at the limit gave %d bytes, %v", len(text), err)
	}
	_ = os.Truncate(path, 1<<20+1)
	for _, name := range []string{path, "/dev/zero"} {
		if _, err := Read(name, 1); err == nil || !strings.Contains(err.Error(), "1 MB") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
