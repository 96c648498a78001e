package load_test

import (
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
)

// Network is an alias of an internal type, whose fields and methods apidiff does not compare.
// This compiles only while each released one keeps its name and type.
var _ = func(network *load.Network) {
	_ = []*string{&network.Auth, &network.CACert, &network.Cert, &network.CertKey, &network.Version}
	_ = []*bool{&network.SkipTLSVerify, &network.AllowPrivate}
	_ = []*[]string{&network.Headers}
	_ = []*time.Duration{&network.Timeout}
	_ = []func(load.Network) bool{load.Network.HasCredentials}
	_ = []func(load.Network) load.Network{load.Network.WithoutCredentials}
}
