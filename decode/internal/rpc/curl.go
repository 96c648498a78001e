package rpc

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
)

// Command returns a curl line that repeats the request. Each secret is a shell variable. The line starts by naming
// the variables that the user has to set, and stops there while one is not set.
func (r *Request) Command(client *web.Client) string {
	line := curlLine{words: []string{"curl", "-sSig"}}
	target := client.WithSecretQuery(r.url).String()
	headers := map[string]string{"Accept": "application/json"}
	switch {
	case r.IsPost():
		headers["Content-Type"] = "application/json"
		line.add("--data-raw", string(r.body))
	case r.binding == GRPC: // grpcurl would need the protos, or reflection
		frame := printfFrame(model.AllSecrets.Blank(r.body))
		line.words = append([]string{"printf", "'" + frame + "'", "|"}, line.words...)
		line.words = append(line.words, "--http2-prior-knowledge", "--data-binary", "@-")
		headers = map[string]string{"Content-Type": "application/grpc", "TE": "trailers"}
		target = strings.Replace(target, "grpc", "http", 1) + r.method
	}
	maps.Copy(headers, r.headers())
	if r.chunked {
		headers["Transfer-Encoding"] = "chunked"
	}
	if headers["Accept-Encoding"] == "gzip" {
		line.words = append(line.words, "--compressed")
	}
	line.add("-X", r.httpMethod)
	var usersHeaders []web.Header
	if !r.anonymous {
		usersHeaders = client.Headers(r.url)
	}
	line.addHeaders(headers, usersHeaders)
	if strings.HasPrefix(target, "https") {
		line.addTLS(client.Config, client.Trusts(r.url) && !r.anonymous)
	}
	line.words = append(line.words, line.quote(target))
	return line.String()
}

// A curlLine is a shell command, and the variables that stand for its secrets.
type curlLine struct {
	words     []string
	variables []variable
}

// A variable stands for a secret in a command. Its meaning tells the user what to set it to.
type variable struct{ name, meaning string }

// String names the variables in a command that does nothing, because an
// interactive zsh would pass a comment on to curl.
func (l *curlLine) String() string {
	if len(l.variables) == 0 {
		return strings.Join(l.words, " ")
	}
	guard := []string{":"}
	for _, v := range l.variables {
		guard = append(guard, `"${`+v.name+`:?set it to `+v.meaning+`}"`)
	}
	return strings.Join(guard, " ") + " && " + strings.Join(l.words, " ")
}

// add appends a flag with its value, unless the value is empty.
func (l *curlLine) add(flag, value string) {
	if value != "" {
		l.words = append(l.words, flag, l.quote(value))
	}
}

// addHeaders appends the request's own headers, and then the user's, which replace any of the same name.
func (l *curlLine) addHeaders(own map[string]string, users []web.Header) {
	for _, header := range users {
		delete(own, header.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		l.add("-H", strings.TrimSpace(name+": "+own[name])) // curl leaves out a header without a value
	}
	for _, header := range users {
		l.addHeader(header)
	}
}

// addTLS appends the flags for certificates. The client certificate is a credential, and so does not go everywhere.
func (l *curlLine) addTLS(config web.Config, withCredentials bool) {
	l.add("--cacert", config.CACert)
	if withCredentials {
		l.add("--cert", config.Cert)
		l.add("--key", config.CertKey)
	}
	if config.SkipTLSVerify {
		l.words = append(l.words, "-k")
	}
}

// addHeader appends one of the user's headers, with a variable in the place of a secret value.
func (l *curlLine) addHeader(header web.Header) {
	label := model.ShellWord(header.Name + ": ")
	switch header.Origin {
	case web.Plain:
		l.add("-H", header.Name+": "+header.Value)
	case web.FromEnvironment:
		l.words = append(l.words, "-H", label+`"$`+web.AuthVariable+`"`)
	case web.FromFlag:
		name := shellName(header.Name)
		if !strings.Contains(name, "_") && name != "AUTHORIZATION" && name != "COOKIE" {
			name = "HEADER_" + name // the shell has its own USER and PATH
		}
		value := l.need(name, "the whole value of the "+inert(header.Name)+" header")
		l.words = append(l.words, "-H", label+value)
	case web.FromPassword, web.FromUser:
		login := l.need("URL_USER", "the user in the URL that you gave") + ":"
		if header.Origin == web.FromPassword {
			login += l.need("URL_PASSWORD", "the password in that URL")
		}
		l.words = append(l.words, "-u", login)
	}
}

// need adds a variable under a name that is still free, and returns its expansion.
func (l *curlLine) need(wanted, meaning string) string {
	name := wanted
	for n := 2; slices.ContainsFunc(l.variables, func(v variable) bool { return v.name == name }); n++ {
		name = wanted + "_" + strconv.Itoa(n)
	}
	l.variables = append(l.variables, variable{name, meaning})
	return `"$` + name + `"`
}

// quote returns text as one shell word, with a variable wherever the masker finds a secret.
func (l *curlLine) quote(text string) string {
	const mostVariables = 16 // a card chooses its address, and so the number of secrets in it
	masked := model.AllSecrets.Mask(text)
	if masked == text {
		return model.ShellWord(text)
	}
	var word strings.Builder
	pieces := strings.SplitN(masked, model.Hidden, mostVariables+1)
	for i, piece := range pieces {
		if piece != "" {
			word.WriteString(model.ShellWord(piece))
		}
		if i == len(pieces)-1 {
			break
		}
		lastParameter := piece[strings.LastIndexAny(piece, "?&")+1:]
		if name, isValue := strings.CutSuffix(lastParameter, "="); isValue {
			name = inert(name)
			word.WriteString(l.need(shellName("URL_"+name), "the parameter "+name+" as the address spells it"))
		} else {
			word.WriteString(l.need("HIDDEN_PART", "the secret that the card has in this place"))
		}
	}
	return word.String()
}

// inert replaces every character of a name that could mean something to a shell.
func inert(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, name)
}

// shellName turns X-Api-Key into X_API_KEY.
func shellName(name string) string {
	name = strings.ToUpper(strings.ReplaceAll(inert(name), "-", "_"))
	if name[0] <= '9' { // a variable's name cannot start with a digit
		return "_" + name
	}
	return name
}

// printfFrame returns a printf format that writes the message with its gRPC framing.
func printfFrame(message []byte) string {
	frame := []byte{0} // not compressed
	frame = binary.BigEndian.AppendUint32(frame, uint32(len(message)))
	frame = append(frame, message...)
	var format strings.Builder
	for _, b := range frame {
		if b >= 'a' && b <= 'z' || b >= '-' && b <= '9' {
			format.WriteByte(b)
		} else {
			fmt.Fprintf(&format, `\%03o`, b)
		}
	}
	return format.String()
}
