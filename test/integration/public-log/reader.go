// Reads the log with Go's own packages, checks every tile and entry against the signed root, and prints the entries.
package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func get(path string) []byte {
	response := must(http.Get(os.Args[1] + "/" + path))
	defer response.Body.Close()
	if response.StatusCode != 200 {
		panic(path + ": " + response.Status)
	}
	return must(io.ReadAll(response.Body))
}

// C2SP's paths are Go's, without the height, and with "entries" for "data".
func read(tile tlog.Tile) []byte {
	return get(strings.NewReplacer("tile/8/data", "tile/entries", "tile/8", "tile").Replace(tile.Path()))
}

type site struct{}

func (site) Height() int                     { return 8 }
func (site) SaveTiles([]tlog.Tile, [][]byte) {}
func (site) ReadTiles(tiles []tlog.Tile) (data [][]byte, _ error) {
	for _, tile := range tiles {
		data = append(data, read(tile))
	}
	return
}

func main() {
	verifier := must(note.NewVerifier(string(get("key"))))
	lines := strings.Split(must(note.Open(get("checkpoint"), note.VerifierList(verifier))).Text, "\n")
	if lines[0] != verifier.Name() {
		panic("the origin is not the name of the key")
	}
	tree := tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}
	hashes := tlog.TileHashReader(tree, site{})
	for index := int64(0); index < tree.N; {
		width := int(tree.N - index)
		if width > 256 {
			width = 256
		}
		var entries [][]byte
		var places []int64
		for rest := read(tlog.Tile{H: 8, L: -1, N: index / 256, W: width}); len(rest) > 0; index++ {
			end := 2 + int(binary.BigEndian.Uint16(rest))
			entries, rest = append(entries, rest[2:end]), rest[end:]
			places = append(places, tlog.StoredHashIndex(0, index))
		}
		for at, hash := range must(hashes.ReadHashes(places)) {
			if hash != tlog.RecordHash(entries[at]) {
				panic("an entry is not in the tree")
			}
			fmt.Println(string(entries[at]))
		}
	}
}
