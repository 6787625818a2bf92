// Package bag reads rosbag2 recordings without ROS: SQLite or MCAP, split or whole, compressed or not.
package bag

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"cogvis/internal/textfile"

	"github.com/klauspost/compress/zstd"
	"go.yaml.in/yaml/v3"
)

const (
	metadataFile = "metadata.yaml"
	// largestBytes bounds a message or a chunk, also after decompression.
	largestBytes = 512 << 20
)

var storageName = regexp.MustCompile(`(?i)\.(db3|mcap)(\.zstd?)?$`)

// Topic is a recorded topic, and its type as in "sensor_msgs/msg/Image".
type Topic struct{ Name, Type string }

// Message is a message in CDR, and when it was recorded.
type Message struct {
	Time time.Duration
	Data []byte
}

// Bag is a recording. It holds no file open.
type Bag struct {
	Topics []Topic
	files  []string
}

// storage is a file format.
type storage interface {
	topics(path string) ([]Topic, error)
	// messages returns once do returns false.
	messages(path, topic string, do func(Message) bool) error
}

func storageOf(path string) storage {
	if strings.EqualFold(storageName.FindStringSubmatch(path)[1], "db3") {
		return sqliteStorage{}
	}
	return mcapStorage{}
}

func isCompressed(path string) bool { return storageName.FindStringSubmatch(path)[2] != "" }

// Is reports whether a path is a bag's folder, its metadata or one of its files.
func Is(path string) bool {
	if filepath.Base(path) == metadataFile || storageName.MatchString(path) {
		return exists(path)
	}
	return exists(filepath.Join(path, metadataFile)) || len(filesIn(path)) > 0
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// filesIn lists the parts of a bag that has no metadata, as its recorder was killed.
func filesIn(folder string) (files []string) {
	entries, _ := os.ReadDir(folder) // What is no folder holds none.
	for _, entry := range entries {
		if name := entry.Name(); name[0] != '.' && storageName.MatchString(name) {
			files = append(files, filepath.Join(folder, name))
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return len(a) - len(b) }) // Part 10 follows part 9.
	return files
}

// Open reads the list of topics.
func Open(path string) (*Bag, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir() && !exists(filepath.Join(path, metadataFile)):
		return openFiles(filesIn(path))
	case info.IsDir():
		path = filepath.Join(path, metadataFile)
	case storageName.MatchString(path):
		return openFiles([]string{path})
	}
	b, err := openMetadata(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

func openFiles(files []string) (*Bag, error) {
	b := &Bag{files: files}
	for _, file := range files {
		topics, err := storageOf(file).topics(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		b.Topics = append(b.Topics, topics...)
	}
	return b, nil
}

func openMetadata(path string) (*Bag, error) {
	var metadata struct {
		Bag *struct {
			Files  []string `yaml:"relative_file_paths"`
			Topics []struct {
				Topic Topic `yaml:"topic_metadata"`
			} `yaml:"topics_with_message_count"`
		} `yaml:"rosbag2_bagfile_information"`
	}
	const largestMB = 64
	text, err := textfile.Read(path, largestMB)
	if err != nil {
		return nil, err
	}
	if err := yaml.Unmarshal(text, &metadata); err != nil {
		return nil, err
	}
	if metadata.Bag == nil {
		return nil, errors.New("it is not a bag's metadata")
	}
	b := &Bag{}
	for _, entry := range metadata.Bag.Topics {
		b.Topics = append(b.Topics, entry.Topic)
	}
	for _, listed := range metadata.Bag.Files {
		// Some versions put the folder's first name in front, and Windows a backslash.
		name := listed[strings.LastIndexAny(listed, `/\`)+1:]
		file := filepath.Join(filepath.Dir(path), name)
		if !storageName.MatchString(name) {
			return nil, fmt.Errorf("it lists %q, where .db3 or .mcap files were expected", listed)
		}
		if !exists(file) {
			return nil, fmt.Errorf("it lists %s, which is missing", name)
		}
		b.files = append(b.files, file)
	}
	return b, nil
}

// Messages yields a topic's messages in the order of recording. An error ends it.
func (b *Bag) Messages(topic string) iter.Seq2[Message, error] {
	return func(yield func(Message, error) bool) {
		for _, file := range b.files {
			more := true
			var messageErr error
			err := storageOf(file).messages(file, topic, func(m Message) bool {
				if bytes.HasPrefix(m.Data, zstdMagic) { // CDR starts with a zero.
					m.Data, messageErr = unzstd.DecodeAll(m.Data, nil)
				}
				more = messageErr == nil && yield(m, nil)
				return more
			})
			if err = errors.Join(err, messageErr); err != nil {
				yield(Message{}, fmt.Errorf("%s: %w", file, err))
				return
			}
			if !more {
				return
			}
		}
	}
}

var (
	zstdMagic = []byte{0x28, 0xb5, 0x2f, 0xfd}
	// These options are valid, and start no goroutine.
	zstdOptions = []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(largestBytes)}
	unzstd, _   = zstd.NewReader(nil, zstdOptions...)
)
