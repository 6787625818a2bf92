// Package textfile reads the text files that users hand in.
package textfile

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file in UTF-8, or in UTF-16 with a byte order mark, as UTF-8. It refuses one over the limit.
func Read(path string, limitMB int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("the file is larger than %d MB, which is the limit", limitMB)
	if info, err := file.Stat(); err == nil && info.Size() > int64(limitMB)<<20 {
		return nil, tooLarge
	}
	limited := &io.LimitedReader{R: file, N: int64(limitMB)<<20 + 1} // A pipe has no size.
	text, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if limited.N == 0 {
		return nil, tooLarge
	}
	return text, err
}
