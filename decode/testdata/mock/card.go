package mock

import (
	"fmt"
	"strings"
)

// common holds the required members that the cards of both generations share.
const common = `"name":"Tide","description":"Tides","version":"1","capabilities":{},` +
	`"defaultInputModes":["text/plain"],"defaultOutputModes":["text/plain"],` +
	`"skills":[{"id":"t","name":"T","description":"Tides","tags":["sea"]}]`

// Addresses returns where an [Agent] serves each binding.
func Addresses() map[string]string {
	return map[string]string{"JSONRPC": "{url}/rpc", "HTTP+JSON": "{url}/rest", "GRPC": "{host}"}
}

// Interface returns an entry of supportedInterfaces.
func Interface(binding, address, version string) string {
	return fmt.Sprintf(`{"url":%q,"protocolBinding":%q,"protocolVersion":%q}`, address, binding, version)
}

// Interfaces returns an entry for each binding of an [Agent]: JSONRPC, HTTP+JSON, then GRPC.
func Interfaces(version string) (entries []string) {
	for _, binding := range []string{"JSONRPC", "HTTP+JSON", "GRPC"} {
		entries = append(entries, Interface(binding, Addresses()[binding], version))
	}
	return entries
}

// Card10 returns a card in the 1.0 layout.
func Card10(interfaces ...string) string {
	return `{` + common + `,"supportedInterfaces":[` + strings.Join(interfaces, ",") + `]}`
}

// Card03 returns a card in the 0.3 layout.
func Card03(binding, address string) string {
	return fmt.Sprintf(`{%s,"protocolVersion":"0.3.0","url":%q,"preferredTransport":%q}`, common, address, binding)
}

// With returns a JSON object with more members.
func With(object, members string) string {
	return strings.TrimSuffix(object, "}") + "," + members + "}"
}
