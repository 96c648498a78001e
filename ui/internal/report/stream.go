package report

import (
	"strings"
)

// A stream prints the items of a JSON list one at a time.
type stream struct {
	*Printer
	indent    string
	separator string
}

func (s *stream) item(data []byte) {
	s.Raw([]byte(s.separator + "\n" + s.indent))
	s.Raw(data)
	s.separator = ","
}

// startCards opens a document that lists cards, and then errors.
func (p *Printer) startCards() stream {
	p.Raw([]byte("{\n  \"cards\": ["))
	return stream{Printer: p, indent: "    "}
}

// endCards closes that document. Any further members come after the errors, each as "key": value.
func (s *stream) endCards(failures []error, further ...string) {
	members := append([]string{`"errors": ` + string(marshal(errorsOf(failures), "  "))}, further...)
	s.Raw([]byte("\n  ],\n  " + strings.Join(members, ",\n  ") + "\n}\n"))
}
