package reply

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An eventReader reads what is inside one event.
type eventReader struct {
	*reader
	shown *model.Card
}

// readFields reads an event under the definition of the generation that asked, and follows the task by it.
func (r *reader) readFields(event, shown *model.Card) {
	asked := *event
	asked.Root.Tagged = r.inTaggedJSON()
	reading := read.JSON(&asked, r.Generation.Definition())
	e := eventReader{r, shown}
	e.inspect(reading.Root, reading.Message)
	e.follow(reading.Root, reading.Message.Name)
}

// flagAt records a flaw at a member of a message.
func (e eventReader) flagAt(n *model.Node, in *schema.Message, kind model.FlawKind, clause string) {
	flaw := model.Flaw{Kind: kind, Event: e.shown, Path: n.Path(), In: in.Name, Key: n.Key}
	if n.Value != nil {
		flaw.Got = cmp.Or(n.Value.Str(), n.Value.JSON())
	}
	flaw.Message = phrase.WithArticle(in.Name) + " " + clause
	flaw.Foreign = e.foreign(flaw, n)
	e.add(flaw)
}

// inspect finds the flaws in a message, and in those inside it.
func (e eventReader) inspect(record *model.Node, in *schema.Message) {
	for _, n := range record.Children {
		if kind, clause := e.flawOf(n, in); kind != 0 {
			e.flagAt(n, in, kind, clause)
		}
		if n.Field == nil || n.Field.Type == schema.Freeform || n.Problem != nil {
			continue
		}
		items := []*model.Node{n}
		if n.Form == model.List && n.Field.Shape == schema.List {
			items = n.Children
		}
		for _, item := range items {
			switch {
			case item.Problem != nil && !item.Value.Set():
				e.flagAt(n, in, model.NullItem, "has null in its "+n.Key)
			case item.Problem != nil:
				e.flagAt(n, in, model.WrongValue, "has a wrong item: "+item.Problem.Message)
			case item.Form == model.Record:
				e.inspect(item, n.Field.Message)
			}
		}
	}
	if (in.Name == "Part" || in.Name == "FilePart") && contentOf(record) == nil {
		e.flagAt(record, in, model.EmptyPart, "has no content")
	}
}

// flawOf returns what is wrong with one member, with a clause about its message. The kind is 0 if nothing is.
func (e eventReader) flawOf(n *model.Node, in *schema.Message) (model.FlawKind, string) {
	key := phrase.Quote(n.Key)
	problem := n.Problem
	switch {
	case in.Tagged && in.Name == "Part" && n.Key == "kind" && !hasKind(n.Parent):
		return model.NoPartKind, `has no "kind" that fits its content`
	case problem == nil:
		return e.flawOfRead(n)
	case problem.Kind == model.Missing:
		return model.MissingKey, "lacks " + key
	case problem.Cause == model.Repeated, problem.Kind == model.Dropped && in.Tagged: // That JSON allows any key.
		return 0, ""
	case problem.Kind == model.Dropped:
		return model.UnknownKey, "has the unknown key " + key
	case problem.Cause == model.Unknown:
		return model.UnknownName, "has the unknown " + n.Key + " " + phrase.Quote(n.Text)
	case problem.Cause == model.Malformed:
		return model.SeveralOfOne, "has " + key + " beside other content"
	case n.Key == "timestamp" && n.Kind == model.String:
		return model.BadTime, "has the timestamp " + phrase.Quote(n.Text) + ", which is not RFC 3339 with a zone"
	}
	return model.WrongValue, "has a wrong value: " + problem.Message
}

// flawOfRead is [eventReader.flawOf] for a member that the definition reads.
func (e eventReader) flawOfRead(n *model.Node) (model.FlawKind, string) {
	field := n.Field
	isNumbered := field.Values != nil && n.Kind == model.Number
	switch {
	case n.Key != "" && n.Key != field.JSONName:
		return model.SnakeKey, "has " + phrase.Quote(n.Key) + ", which is not in camelCase"
	case isNumbered && e.inTaggedJSON():
		return model.WrongValue, "has a number for its " + n.Key
	case isNumbered && e.nameOf(n) == "":
		return model.WrongValue, "has the unknown " + n.Key + " " + n.Text
	case field.Name == "role" && e.nameOf(n) == "":
		return model.UnknownName, "has no role"
	case isNumbered:
		return model.NumberForName, "has a number for its " + n.Key
	case field.RequiredInJSON && field.Type == schema.String && n.Text == "":
		return model.BlankID, "has an empty " + phrase.Quote(n.Key)
	}
	return 0, ""
}

// nameOf returns a role or a state in the tagged spelling, or "" if there is none that clients know.
func (e eventReader) nameOf(n *model.Node) string {
	if !n.Read() {
		return ""
	}
	number := slices.Index(n.Field.Values, n.Text)
	if n.Kind == model.Number && !e.inTaggedJSON() {
		number, _ = strconv.Atoi(n.Text)
	}
	if number <= 0 || number >= len(n.Field.Values) { // The value 0 says that there is none.
		return ""
	}
	return schema.TaggedValue(n.Field.Values[number])
}

// foreign says what a flaw shows to be written as the other generation does. It returns "" for any other flaw.
func (e eventReader) foreign(flaw model.Flaw, n *model.Node) string {
	is10 := e.Generation == schema.Gen10
	switch {
	case flaw.Kind == model.UnknownName:
		isRespelled := func(name string) bool { return schema.TaggedValue(name) == schema.TaggedValue(n.Text) }
		fromJSSDK := n.Text == "UNRECOGNIZED" || n.Text == "-1" // what it makes of an executor's 0.3 role or state
		if fromJSSDK || slices.ContainsFunc(n.Field.Values, isRespelled) && (is10 || e.inTaggedJSON()) {
			return n.Key + "s"
		}
	case flaw.Kind == model.NoPartKind && n.Form == model.Absent && n.Parent.Value.Get("type") == nil:
		return "parts"
	case flaw.Kind == model.UnknownKey && is10:
		return cmp.Or(keysOf03[flaw.In+"."+flaw.Key], keysOf03[flaw.Key])
	case flaw.Kind == model.UnknownKey && flaw.Key == "parts":
		return "parts"
	}
	return ""
}

// keysOf03 holds the keys that 1.0 has dropped, each with what it is left over from.
var keysOf03 = map[string]string{
	"kind": "events", "final": "events", "Part.kind": "parts", "Part.file": "parts", "Message.content": "parts",
}

// contentOf returns what a part holds, or nil.
func contentOf(part *model.Node) *model.Node {
	for _, n := range part.Children {
		if !n.Read() || n.Field == nil || !n.Field.Oneof {
			continue
		}
		isBlankFile := n.Kind == model.String && n.Text == "" && n.Field.Name != "text" && n.Field.Name != "data"
		if !isBlankFile {
			return n
		}
	}
	return nil
}

// hasKind reports whether a part in the tagged JSON has a kind that fits any content that it has.
func hasKind(part *model.Node) bool {
	kind := part.Value.Get("kind").Str()
	if content := contentOf(part); content != nil {
		return kind == content.Field.Name
	}
	return kind == "text" || kind == "file" || kind == "data"
}

// follow takes the task's id, its state and the answer from an event.
func (e eventReader) follow(event *model.Node, name string) {
	if name == "Message" {
		if role := e.nameOf(event.Child("role")); role != "agent" {
			e.add(model.Flaw{
				Kind:    model.NotFromAgent,
				Message: "the answer does not have the agent's role",
				Event:   e.shown,
			})
		}
		e.listen(event)
		return
	}
	if name != "Task" && e.TaskID == "" {
		e.add(model.Flaw{
			Kind:    model.NoFirstTask,
			Message: "the stream starts with an update, before any task",
			Event:   e.shown,
		})
	}
	const unnamed = "?" // Clients need no id to read a task.
	e.TaskID = cmp.Or(textOf(event.Child("id")), textOf(event.Child("task_id")), e.TaskID, unnamed)
	if status := event.Child("status"); name != "TaskArtifactUpdateEvent" {
		e.State = e.nameOf(status.Child("state"))
		e.listen(cmp.Or(status.Child("message"), status.Child("update")))
	}
	e.listen(event.Child("artifact"))
	for _, artifact := range itemsOf(event.Child("artifacts")) {
		e.listen(artifact)
	}
	for _, message := range itemsOf(event.Child("history")) {
		if strings.TrimSpace(e.answer.String()) == "" && e.nameOf(message.Child("role")) == "agent" {
			e.listen(message)
		}
	}
}

// listen adds the parts of a message or an artifact to the answer. Content that is not text stands as its kind.
func (e eventReader) listen(holder *model.Node) {
	if holder != nil && holder.Parent != nil && !holder.Parent.Value.Get("append").True() {
		e.answer.WriteString(" ")
	}
	for _, part := range itemsOf(cmp.Or(holder.Child("parts"), holder.Child("content"))) {
		content := contentOf(part)
		switch {
		case content == nil, content.Form == model.Record && !slices.ContainsFunc(content.Children, hasContent):
			continue
		case content.Field.Name == "text":
			e.answer.WriteString(content.Text)
		case content.Field.Name == "data":
			e.answer.WriteString(content.Value.JSON())
		default:
			e.answer.WriteString("(a file)")
		}
		e.tagged = e.tagged || !e.inTaggedJSON() || hasKind(part)
	}
}

func hasContent(n *model.Node) bool { return n.Read() && n.Value.Set() && n.Value.JSON() != `""` }

func itemsOf(list *model.Node) []*model.Node {
	if !list.Read() {
		return nil
	}
	return list.Children
}

func textOf(n *model.Node) string {
	if !n.Read() {
		return ""
	}
	return n.Text
}
