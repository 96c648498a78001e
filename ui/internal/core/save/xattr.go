//go:build linux || darwin

package save

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/sys/unix"
)

// copyExtendedAttributes makes one file's extended attributes those of another.
// On Linux they include the access control list and the security label.
func copyExtendedAttributes(from, to string) error {
	wanted, err := extendedAttributes(from)
	if err != nil {
		return err
	}
	inherited, err := extendedAttributes(to)
	if err != nil {
		return err
	}
	for name := range inherited {
		if _, isWanted := wanted[name]; !isWanted {
			err = errors.Join(err, unix.Removexattr(to, name))
		}
	}
	for name, value := range wanted {
		if present, found := inherited[name]; !found || !bytes.Equal(present, value) {
			err = errors.Join(err, unix.Setxattr(to, name, value, 0))
		}
	}
	return err
}

func extendedAttributes(path string) (map[string][]byte, error) {
	const largest = 64 << 10 // Linux allows no larger list or value
	buffer := make([]byte, largest)
	size, err := unix.Listxattr(path, buffer)
	if errors.Is(err, unix.ENOTSUP) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	attributes := map[string][]byte{}
	for name := range strings.FieldsFuncSeq(string(buffer[:size]), func(r rune) bool { return r == 0 }) {
		size, err := unix.Getxattr(path, name, buffer)
		if err != nil {
			return nil, err
		}
		attributes[name] = bytes.Clone(buffer[:size])
	}
	return attributes, nil
}
