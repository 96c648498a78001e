package replies_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	pb03 "github.com/a2aproject/a2a-go/a2apb"
	pb10 "github.com/a2aproject/a2a-go/v2/a2apb/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A mutant is a correct reply after a few random changes. Its seed and its kind of call decide all of it.
type mutant struct {
	*rand.Rand
	protocol
	streamed bool
	changes  []string // in words

	documents list // each event, or the one reply, with any envelope

	// These are what is sent over HTTP.
	status      int
	contentType string
	body        string
	// These are what is sent over gRPC.
	messages    [][]byte
	endsInError bool
}

func protocolOf(seed int) protocol { return protocols[seed%len(protocols)] }

func newMutant(seed int, streamed bool) *mutant {
	sequence := uint64(0)
	if streamed {
		sequence = 1
	}
	random := rand.New(rand.NewPCG(uint64(seed), sequence))
	for {
		m := &mutant{Rand: random, protocol: protocolOf(seed), streamed: streamed}
		if m.generate() {
			return m
		}
	}
}

// generate makes up to two changes, and reports whether the binding can carry the result.
func (m *mutant) generate() bool {
	m.documents = m.enveloped(author{m.Rand, m.dialect()}.results(m.streamed))
	changes := pick(m.Rand, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2)
	changesFraming := changes > 0 && m.IntN(6) == 0
	if changesFraming {
		changes--
	}
	for len(m.changes) < changes && len(m.documents) > 0 {
		change := pick(m.Rand,
			m.deleteValue, m.deleteValue, m.retypeValue, m.retypeValue, m.retypeValue, m.addKey,
			m.respellKey, m.respellValue, m.borrowValue, m.changeEvents, m.changeEnvelope,
		)
		change()
	}
	if m.binding == overGRPC {
		return m.encode(changesFraming)
	}
	m.frame(m.streamed)
	if changesFraming {
		m.changeFraming()
	}
	return true
}

func (m *mutant) note(format string, arguments ...any) {
	m.changes = append(m.changes, fmt.Sprintf(format, arguments...))
}

func (m *mutant) String() string {
	sent := fmt.Sprintf("%d %q %s", m.status, m.contentType, strings.ReplaceAll(m.body, "\n", `\n`))
	if m.binding == overGRPC {
		sent = inJSON(m.documents)
	}
	return fmt.Sprintf("%s, streamed %t, after %q: %s", m.protocol, m.streamed, m.changes, sent)
}

func inJSON(value any) string {
	text, _ := json.Marshal(value) // Every value here is made of maps, lists and scalars.
	return string(text)
}

func envelope(result any) object { return object{"jsonrpc": "2.0", "id": requestID, "result": result} }

func (m *mutant) enveloped(results list) list {
	if m.binding == jsonRPC {
		for i, result := range results {
			results[i] = envelope(result)
		}
	}
	return results
}

// A place is where one value stands in a document.
type place struct {
	path   string
	key    string // "" for an item of a list
	parent object // nil for an item of a list
	value  any
	set    func(any)
	remove func()
}

// placesIn lists every place under a value, in a fixed order. The function set replaces that value.
func placesIn(value any, path string, set func(any)) (places []place) {
	add := func(p place) {
		places = append(places, p)
		places = append(places, placesIn(p.value, p.path, p.set)...)
	}
	switch value := value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			add(place{
				path: path + "/" + key, key: key, parent: value, value: value[key],
				set:    func(v any) { value[key] = v },
				remove: func() { delete(value, key) },
			})
		}
	case list:
		for i, item := range value {
			add(place{
				path: fmt.Sprint(path, "/", i), value: item,
				set:    func(v any) { value[i] = v },
				remove: func() { set(slices.Delete(value, i, i+1)) },
			})
		}
	}
	return places
}

// atSomePlace makes a change at one of the places that fit, if there is any.
func (m *mutant) atSomePlace(fits func(place) bool, change func(place)) {
	places := placesIn(m.documents, "", func(documents any) { m.documents = documents.(list) })
	places = slices.DeleteFunc(places, func(p place) bool { return !fits(p) })
	if len(places) > 0 {
		change(pick(m.Rand, places...))
	}
}

func anywhere(place) bool { return true }

func isObject(p place) bool {
	_, is := p.value.(object)
	return is
}

func (m *mutant) deleteValue() {
	m.atSomePlace(anywhere, func(p place) {
		p.remove()
		m.note("delete %s", p.path)
	})
}

func (m *mutant) retypeValue() {
	m.atSomePlace(anywhere, func(p place) {
		value := pick[any](m.Rand, nil, nil, "", answerWord, -7, true, object{}, list{}, list{p.value})
		p.set(value)
		m.note("set %s to %.20s", p.path, inJSON(value))
	})
}

// foreignPlaces returns the places of a correct reply in any dialect.
func (m *mutant) foreignPlaces() []place {
	results := author{m.Rand, pick(m.Rand, dialects...)}.results(m.streamed)
	return placesIn(m.enveloped(results), "", nil)
}

// addKey adds a key that no definition has, or one from anywhere in a correct reply.
func (m *mutant) addKey() {
	added := pick(m.Rand, m.foreignPlaces()...)
	if added.key == "" || m.IntN(3) == 0 {
		added = pick(m.Rand, place{key: "extra", value: answerWord}, place{key: "error"}, place{key: "metadata"})
	}
	m.atSomePlace(isObject, func(p place) {
		p.value.(object)[added.key] = added.value
		m.note("add %s/%s", p.path, added.key)
	})
}

// borrowValue replaces a value with the one that has its key in a correct reply of any dialect.
func (m *mutant) borrowValue() {
	borrowed := pick(m.Rand, m.foreignPlaces()...)
	m.atSomePlace(func(p place) bool { return p.key != "" && p.key == borrowed.key }, func(p place) {
		p.set(borrowed.value)
		m.note("borrow %s", p.path)
	})
}

// otherKeys holds the keys that another dialect, or an earlier version, has for the same thing.
var otherKeys = map[string][]string{
	"parts": {"content"}, "content": {"parts"}, "kind": {"type"}, "message": {"msg", "update"}, "id": {"taskId"},
	"uri": {"fileWithUri", "url"}, "fileWithUri": {"uri"}, "url": {"uri"},
	"bytes": {"fileWithBytes", "raw"}, "fileWithBytes": {"bytes"}, "raw": {"bytes"}, "mediaType": {"mimeType"},
}

func spellingsOfKey(key string) []string {
	if snake := phrase.SnakeCase(key); snake != key {
		return append([]string{snake}, otherKeys[key]...)
	}
	return otherKeys[key]
}

func (m *mutant) respellKey() {
	m.atSomePlace(func(p place) bool { return spellingsOfKey(p.key) != nil }, func(p place) {
		key := pick(m.Rand, spellingsOfKey(p.key)...)
		p.remove()
		p.parent[key] = p.value
		m.note("rename %s to %s", p.path, key)
	})
}

// spellings holds, in each row, the ways in which agents write one value. A number is that of the enum.
var spellings = []list{
	{"user", "ROLE_USER", "USER", 1},
	{"agent", "ROLE_AGENT", "AGENT", "assistant", "ROLE_UNSPECIFIED", 2},
	{"submitted", "TASK_STATE_SUBMITTED", "SUBMITTED", 1},
	{"working", "TASK_STATE_WORKING", "WORKING", 2},
	{"completed", "TASK_STATE_COMPLETED", "COMPLETED", "unknown", "TASK_STATE_UNSPECIFIED", 3},
	{"input-required", "TASK_STATE_INPUT_REQUIRED", "input_required", 6},
	{"status-update", "statusUpdate", "status_update"},
	{"artifact-update", "artifactUpdate", "artifact_update"},
	{"2026-01-01T10:00:00Z", "2026-01-01T10:00:00.123456", "2026-01-01T11:00:00+01:00", "2026-01-01 10:00:00Z", 1767261600},
	{requestID, quotedRequestID},
	{"2.0", "1.0", 2},
}

func spellingsOfValue(value any) list {
	text, isText := value.(string)
	for _, row := range spellings {
		if isText && slices.Contains(row, any(text)) {
			return slices.DeleteFunc(slices.Clone(row), func(spelling any) bool { return spelling == text })
		}
	}
	return nil
}

func (m *mutant) respellValue() {
	m.atSomePlace(func(p place) bool { return spellingsOfValue(p.value) != nil }, func(p place) {
		value := pick(m.Rand, spellingsOfValue(p.value)...)
		p.set(value)
		m.note("respell %s as %v", p.path, value)
	})
}

// changeEvents drops, moves or replaces an event. The new one may be in another dialect, or meant for a stream.
func (m *mutant) changeEvents() {
	if len(m.documents) == 0 {
		return
	}
	i := m.IntN(len(m.documents))
	switch j := m.IntN(len(m.documents)); {
	case i != j && m.IntN(3) > 0:
		m.documents[i], m.documents[j] = m.documents[j], m.documents[i]
		m.note("swap events %d and %d", i, j)
	case m.streamed && m.IntN(2) == 0:
		m.documents = slices.Delete(m.documents, i, i+1)
		m.note("drop event %d", i)
	default:
		others := author{m.Rand, pick(m.Rand, dialects...)}.results(true)
		m.documents[i] = pick(m.Rand, m.enveloped(others)...)
		m.note("replace event %d", i)
	}
}

// changeEnvelope puts a document into an envelope, puts an error in its place, or takes a layer off it.
func (m *mutant) changeEnvelope() {
	isNearTop := func(depth int) func(place) bool {
		return func(p place) bool { return strings.Count(p.path, "/") <= depth && isObject(p) }
	}
	switch m.IntN(4) {
	case 0:
		m.atSomePlace(isNearTop(1), func(p place) {
			p.set(envelope(p.value))
			m.note("put %s in an envelope", p.path)
		})
	case 1:
		m.atSomePlace(isNearTop(1), func(p place) {
			p.set(m.errorDocument())
			m.note("put an error at %s", p.path)
		})
	default:
		m.atSomePlace(isNearTop(2), func(p place) {
			inner := slices.DeleteFunc(placesIn(p.value, "", nil), func(p place) bool { return !isNearTop(1)(p) })
			if len(inner) > 0 {
				p.set(inner[0].value)
				m.note("unwrap %s", p.path)
			}
		})
	}
}

func (m *mutant) errorDocument() object {
	const message = "the gauge is broken"
	switch {
	case m.binding == jsonRPC:
		return object{"jsonrpc": "2.0", "id": requestID, "error": object{"code": -32603, "message": message}}
	case m.generation == schema.Gen03:
		return object{"code": -32603, "message": message}
	}
	return object{"error": object{"code": 500, "status": "INTERNAL", "message": message}}
}

// frame writes the documents as a stream, or the last of them as a plain reply.
func (m *mutant) frame(asStream bool) {
	m.status = http.StatusOK
	m.contentType = "application/json"
	m.body = ""
	for _, document := range m.documents {
		if asStream {
			m.body += "data: " + inJSON(document) + "\n\n"
		} else {
			m.body = inJSON(document)
		}
	}
	if asStream {
		m.contentType = "text/event-stream"
	}
}

// streamEdits holds replacements, each of which is made throughout a stream.
var streamEdits = [][2]string{
	{"\n", "\r\n"}, {"\n\n", "\n"}, {"data: ", "data:"}, {"data: ", ""}, {`,"`, ",\ndata: \""},
	{"data: ", ": ping\n\ndata: "}, {"data: ", "data:\n\ndata: "}, {"data: ", "id: 1\nretry: 9\ndata: "},
	{"data: ", "event: message\ndata: "}, {"data: ", "event: update\ndata: "}, {"data: ", "event: error\ndata: "},
}

func (m *mutant) changeFraming() {
	switch choice := m.IntN(9); {
	case choice == 0:
		m.frame(!m.streamed)
		m.note("frame it for the other kind of call")
	case choice == 1:
		m.status = pick(m.Rand, http.StatusCreated, http.StatusAccepted, http.StatusNotFound, http.StatusBadGateway)
		m.note("answer with status %d", m.status)
	case choice == 2:
		lost := min(pick(m.Rand, 1, 2, 20), len(m.body))
		m.body = m.body[:len(m.body)-lost]
		m.note("cut off %d bytes", lost)
	case choice == 3:
		ending := pick(m.Rand, "\n", "data: [DONE]\n\n", m.body)
		m.body += ending
		m.note("append %.16q", ending)
	case choice > 5 && m.streamed:
		edit := pick(m.Rand, streamEdits...)
		m.body = strings.ReplaceAll(m.body, edit[0], edit[1])
		m.note("replace %q with %q", edit[0], edit[1])
	default:
		m.contentType = pick(m.Rand, "", "text/plain", "application/json", "application/a2a+json", "text/event-stream",
			m.contentType+"; charset=utf-8", strings.ToUpper(m.contentType))
		m.note("label it %q", m.contentType)
	}
}

// encode turns the documents into protobuf, which leaves out the keys that it has no field for.
// It reports whether every value fits its field.
func (m *mutant) encode(changesFraming bool) bool {
	for _, document := range m.documents {
		var message proto.Message = &pb10.StreamResponse{} // It has every field of a plain reply too.
		if m.generation == schema.Gen03 {
			message = &pb03.StreamResponse{}
		}
		if (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal([]byte(inJSON(document)), message) != nil {
			return false
		}
		data, err := proto.MarshalOptions{Deterministic: true}.Marshal(message)
		if err != nil {
			return false
		}
		m.messages = append(m.messages, data)
	}
	if changesFraming && len(m.messages) > 0 {
		m.changeBytes(m.IntN(len(m.messages)))
	}
	return m.streamed || m.endsInError || len(m.messages) == 1
}

func (m *mutant) changeBytes(i int) {
	const unknownField = 99
	switch data := m.messages[i]; m.IntN(3) {
	case 0:
		m.messages[i] = data[:len(data)/2]
		m.note("cut message %d in half", i)
	case 1:
		m.messages[i] = protowire.AppendVarint(protowire.AppendTag(data, unknownField, protowire.VarintType), 1)
		m.note("add an unknown field to message %d", i)
	default:
		m.messages = m.messages[:i]
		m.endsInError = true
		m.note("end in an error in the place of message %d", i)
	}
}
