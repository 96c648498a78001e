package decode

import "strings"

// An Event is one server-sent event that has a "data:" line.
type Event struct {
	Type   string
	Data   string // its "data:" lines, with line ends between them
	Closed bool   // a blank line follows it, as one must
}

// Events splits a stream of server-sent events.
func Events(stream string) (events []Event) {
	var kind string
	var data []string
	end := func(closed bool) {
		if data != nil {
			events = append(events, Event{Type: kind, Data: strings.Join(data, "\n"), Closed: closed})
		}
		kind = ""
		data = nil
	}
	for line := range strings.Lines(stream) {
		line = strings.TrimRight(line, "\r\n")
		field, value, _ := strings.Cut(line, ":")
		value = strings.TrimPrefix(value, " ")
		switch {
		case line == "":
			end(true)
		case field == "event":
			kind = value
		case field == "data":
			data = append(data, value)
		}
	}
	end(false)
	return events
}
