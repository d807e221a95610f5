package source

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strings"
)

// ReadURI returns what a data URI holds, or the file that a relative URI names
// from the folder dir. Errors name the URI.
func (r *Root) ReadURI(dir, uri string) (File, error) {
	clean := withoutStrays(uri)
	if len(clean) >= 5 && strings.EqualFold(clean[:5], "data:") {
		data, err := r.decodeData(clean)
		if err != nil {
			return File{}, fmt.Errorf("data URI: %w", err)
		}
		return File{Data: data}, nil
	}
	file, err := r.readRelative(dir, clean)
	if err != nil && clean != uri {
		if spaced, errSpaced := r.readRelative(dir, uri); errSpaced == nil {
			return spaced, nil // the file's name really begins or ends with a space
		}
	}
	if err != nil {
		return File{}, fmt.Errorf("%.200q: %w", uri, err)
	}
	return file, nil
}

// withoutStrays removes what glTF advises a loader to: spaces and control
// characters at either end, and tabs and line breaks anywhere.
func withoutStrays(uri string) string {
	uri = strings.TrimFunc(uri, func(c rune) bool { return c <= ' ' })
	for _, stray := range [...]string{"\t", "\n", "\r"} {
		uri = strings.ReplaceAll(uri, stray, "")
	}
	return uri
}

func (r *Root) readRelative(dir, uri string) (File, error) {
	if strings.Contains(uri, "://") {
		return File{}, errors.New("only relative paths and data URIs are read; put the file beside the model")
	}
	// Some exporters write names as they are, so "100%.png" is tried unchanged.
	name, err := url.PathUnescape(uri)
	if err != nil || name == uri {
		return r.Read(dir, uri)
	}
	file, err := r.Read(dir, name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return r.Read(dir, uri)
	}
	return file, err
}

// decodeData follows RFC 2397. The media type is ignored: contents decide.
func (r *Root) decodeData(uri string) ([]byte, error) {
	header, payload, ok := strings.Cut(uri, ",")
	if !ok {
		return nil, errors.New("no comma follows the media type")
	}
	if err := r.Budget.Spend(int64(len(payload))); err != nil {
		return nil, err
	}
	payload, err := url.PathUnescape(payload)
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(payload), nil
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
}
