package sdk

import (
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// dotnetWords words the first fault as System.Text.Json does.
func dotnetWords(r *run, faults []fault) string {
	switch f := faults[0]; {
	case f.kind == missingKey:
		return fill(dotnetMissing, dotnetClass(f.owner), dotnetMissingKeys(faults))
	case f.kind == noSchemeType:
		offset := f.at.Origin.End
		if members := f.at.children(); len(members) > 0 {
			offset = members[0].Origin.KeyStart + int32(len(members[0].key)+len(`"":`))
		}
		return fill(dotnetNoSchemeType, r.dotnetPlace(f.at, offset))
	case f.kind == unknownSchemeType:
		scheme := f.at.parent
		return fill(dotnetUnknownSchemeType, f.at.Text, r.dotnetPlace(scheme, scheme.Origin.End))
	case f.want == bindingName && r.parser.reads == in03:
		return dotnetTransport
	default:
		return fill(dotnetCannotConvert, r.dotnetType(f.want), r.dotnetPlace(f.at, firstTokenEnd(f.at)))
	}
}

// dotnetMissingKeys lists the keys that one object lacks, until the list is as long as .NET lets it get.
func dotnetMissingKeys(faults []fault) string {
	const cutOff = 60
	list := "'" + faults[0].key + "'"
	for _, f := range faults[1:] {
		if f.kind != missingKey || f.at != faults[0].at || len(list) >= cutOff {
			break
		}
		list += ", '" + f.key + "'"
	}
	return list
}

// dotnetClass returns the name of the .NET class for a record.
func dotnetClass(record *shape) string {
	switch record.name {
	case apiKeyShape.name:
		return "ApiKeySecurityScheme"
	case httpShape.name:
		return "HttpAuthSecurityScheme"
	case mutualTLSShape.name:
		return "MutualTlsSecurityScheme"
	}
	return record.name
}

// dotnetType returns the full name of the .NET type for a shape.
func (r *run) dotnetType(s *shape) string {
	const generic = "System.Collections.Generic."
	switch {
	case s.kind == aText:
		return "System.String"
	case s.kind == aFlag && r.parser.nullValueTypesFail:
		return "System.Boolean"
	case s.kind == aFlag:
		return "System.Nullable`1[System.Boolean]"
	case s.kind == anything:
		return "System.Text.Json.JsonElement"
	case s == bareScopesShape:
		return "System.String[]"
	case s.kind == aList:
		return generic + "List`1[" + r.dotnetType(s.item) + "]"
	case s == offeredScopes && r.parser.reads == in03:
		return generic + "IDictionary`2[System.String,System.String]"
	case s.kind == aTable:
		return generic + "Dictionary`2[System.String," + r.dotnetType(s.item) + "]"
	}
	return "A2A." + dotnetClass(s)
}

// dotnetPlace returns the JSONPath of a value and, if the card is text, how far the reader has got.
func (r *run) dotnetPlace(at *node, offset int32) string {
	place := "$"
	for _, n := range at.lineage() {
		switch {
		case n.isItem():
			place += "[" + n.name() + "]"
		case strings.ContainsAny(n.key, ". '/\"[]()\t\n\r\\"):
			place += "['" + n.key + "']"
		default:
			place += "." + n.key
		}
	}
	if line, column, ok := r.position(offset); ok {
		place += " | LineNumber: " + strconv.Itoa(line-1) + " | BytePositionInLine: " + strconv.Itoa(column)
	}
	return place
}

// dotnetCrashes finds the nulls that the factory dereferences before it reaches an interface that it can use.
func dotnetCrashes(r *run) {
	crash := func(at *node, why string) { r.crash(at.path(), dotnetNullReference, why) }
	if list := r.root.get("supportedInterfaces"); list.is(model.Null) {
		crash(list, `crashes on null for "supportedInterfaces"`)
	}
	for e := range r.eachEndpoint {
		if r.bindingOf(e) != "" {
			return // it looks no further
		}
		if !e.entry.set() {
			crash(e.entry, "crashes on an interface that is null")
		}
	}
}

// dotnetNoMatch words the error that lists the client's bindings and the card's.
func dotnetNoMatch(r *run) string {
	var offered []string
	for e := range r.eachEndpoint {
		offered = append(offered, e.binding.text)
	}
	if len(offered) == 0 {
		offered = append(offered, "none")
	}
	return fill(dotnetNoTransport, strings.Join(r.bindings, ", "), strings.Join(offered, ", "))
}

// dotnetDials follows System.Uri, which takes an absolute path for a file.
func dotnetDials(url string) (Outcome, string) {
	url = strings.TrimSpace(url)
	scheme, authority := splitURL(url)
	host, port := hostAndPort(authority)
	switch {
	case url == "":
		return NoClient, fill(dotnetBadURL, "The URI is empty")
	case url[0] == '/':
	case scheme == "":
		return NoClient, fill(dotnetBadURL, "The format of the URI could not be determined")
	case strings.ContainsAny(host, " ${}<>*%^|") || host == "" && strings.HasPrefix(scheme, "http"):
		return NoClient, fill(dotnetBadURL, "The hostname could not be parsed")
	case !isPort(port):
		return NoClient, fill(dotnetBadURL, "Invalid port specified")
	}
	return "", ""
}
