package model

import (
	"strconv"
	"strings"
)

// Path returns the JSON Pointer at which v stood in the input.
func (v *Value) Path() string { return string(v.appendPath(make([]byte, 0, usualPath))) }

// usualPath is room enough to build most paths on the stack.
const usualPath = 128

func (v *Value) appendPath(path []byte) []byte {
	if v == nil || v.Origin.Parent == nil {
		return path
	}
	path = append(v.Origin.Parent.appendPath(path), '/')
	if v.Origin.Parent.Kind == Array {
		return strconv.AppendInt(path, int64(v.Origin.Index), 10)
	}
	return append(path, pathToken(v.InputKey())...)
}

// Nearest returns the value at a JSON Pointer or, if there is none, its closest ancestor.
func (v *Value) Nearest(path string) *Value {
	for _, token := range strings.Split(path, "/")[1:] {
		next := v.Get(tokenKey(token))
		if i, err := strconv.Atoi(token); err == nil && v.Is(Array) && i >= 0 && i < len(v.Members) {
			next = v.Members[i].Value
		}
		if next == nil {
			break
		}
		v = next
	}
	return v
}

// JoinPath adds one key to a JSON Pointer.
func JoinPath(path, key string) string { return path + "/" + pathToken(key) }

// pathToken escapes a key for a JSON Pointer.
func pathToken(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}

// tokenKey is the reverse of [pathToken].
func tokenKey(token string) string {
	return strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
}

// Under reports whether one JSON Pointer, path, is the same as another, ancestor, or lies below it.
func Under(path, ancestor string) bool {
	rest, ok := strings.CutPrefix(path, ancestor)
	return ok && (rest == "" || rest[0] == '/')
}
