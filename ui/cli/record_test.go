//go:build record

package cli_test

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// TestRecordRelease builds the released commit, and adds what it writes and accepts to testdata/released.
func TestRecordRelease(t *testing.T) {
	release := buildRelease(t)
	addLines(t, "commands.txt", release.commandLines(t))
	addLines(t, "outputs.txt", withoutRepeats(release.outputs(t)))

	folder := fixture.Path(released + "cards/" + recordedLines(t, "COMMIT")[0][:7])
	if _, err := os.Stat(folder); err == nil {
		t.Log("the cards of this release are already recorded")
		return
	}
	must(t, os.MkdirAll(folder, 0o755))
	release.folder = folder
	release.writeConverted(t)
	release.writeSigned(t)
}

func buildRelease(t *testing.T) build {
	source := t.TempDir()
	binary := filepath.Join(source, "cardscope")
	for _, command := range []*exec.Cmd{
		exec.Command(fixture.Path(".ci/released-source"), source),
		exec.Command("go", "build", "-C", source, "-o", binary, "."),
	} {
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", command, err, output)
		}
	}
	return build{binary, fixture.Path(released)}
}

// addLines keeps the lines that earlier releases recorded.
func addLines(t *testing.T, name string, lines []string) {
	path := fixture.Path(released + name)
	if _, err := os.Stat(path); err == nil {
		lines = append(lines, recordedLines(t, name)...)
	}
	slices.Sort(lines)
	must(t, os.WriteFile(path, []byte(strings.Join(slices.Compact(lines), "\n")+"\n"), 0o644))
}

// withoutRepeats leaves out a member's bare path where the next line gives that path with a type.
func withoutRepeats(sorted []string) (lines []string) {
	for i, line := range sorted {
		repeated := i+1 < len(sorted) && strings.HasPrefix(sorted[i+1], line+" ")
		if strings.HasPrefix(line, "exit ") || !repeated {
			lines = append(lines, line)
		}
	}
	return lines
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z]+) `)
	flagInHelp    = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)(?: (\S+))?  `)
)

// commandLines lists a command and those below it, each with every flag and every fixed value that its help names.
func (b build) commandLines(t *testing.T, command ...string) []string {
	help := string(b.succeed(t, append(slices.Clone(command), "--help")...))
	name := strings.Join(append([]string{"cardscope"}, command...), " ")
	lines := []string{name}
	for _, flag := range flagInHelp.FindAllStringSubmatch(help, -1) {
		for _, spelling := range strings.Fields(flag[1] + " " + flag[2]) {
			for _, value := range valuesFor(flag[3]) {
				lines = append(lines, name+" "+spelling+value)
			}
		}
	}
	_, list, _ := strings.Cut(help, "Available Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for _, below := range commandInHelp.FindAllStringSubmatch(list, -1) {
		lines = append(lines, b.commandLines(t, append(slices.Clone(command), below[1])...)...)
	}
	return lines
}

// valuesFor returns what may follow a flag whose help shows this placeholder.
func valuesFor(placeholder string) (values []string) {
	switch placeholder {
	case "":
		return []string{""}
	case "duration":
		return []string{"=30", "=30s"}
	case "versions", "generations":
		return []string{"=1.0,0.3"}
	case "definition":
		return []string{"=v0.3.0"}
	case "stringArray":
		return []string{"=Name:value"}
	}
	for choice := range strings.SplitSeq(placeholder, "|") {
		values = append(values, "="+choice)
	}
	return values
}

func (b build) writeConverted(t *testing.T) {
	for _, example := range []string{"tide", "legacy"} {
		for _, ending := range []string{"0.3.json", "1.0.json", "dual.json", "0.3.binpb", "1.0.binpb"} {
			card := example + "-" + ending
			layout := strings.TrimSuffix(ending, filepath.Ext(ending))
			b.succeed(t, "convert", "example:"+example, "--to", layout, "--write", card)
			b.writeContent(t, card)
		}
	}
}

// writeSigned signs with each kind of key, and keeps only the public keys.
func (b build) writeSigned(t *testing.T) {
	p256, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	p384, err := ecdsa.GenerateKey(elliptic.P384(), rand.Reader)
	must(t, err)
	rsa2048, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	_, edwards, err := ed25519.GenerateKey(rand.Reader)
	must(t, err)
	b.sign(t, "dual", "es256", p256)
	b.sign(t, "1.0", "es384", p384)
	b.sign(t, "0.3", "rs256", rsa2048)
	b.sign(t, "dual", "eddsa", edwards)
}

func (b build) sign(t *testing.T, layout, algorithm string, key crypto.Signer) {
	name := "signed-" + layout + "-" + algorithm
	private, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	public, err := x509.MarshalPKIXPublicKey(key.Public())
	must(t, err)
	privateFile := filepath.Join(t.TempDir(), "private.pem")
	writePEM(t, privateFile, "PRIVATE KEY", private)
	writePEM(t, filepath.Join(b.folder, name+".pub.pem"), "PUBLIC KEY", public)
	b.succeed(t, "sign", "tide-"+layout+".json", "--key", privateFile, "--kid", algorithm, "--write", name+".json")
	b.writeContent(t, name+".json")
}

func writePEM(t *testing.T, path, kind string, data []byte) {
	must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600))
}

func (b build) writeContent(t *testing.T, card string) {
	content, err := json.Marshal(b.content(t, card))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(b.folder, card+".content"), append(content, '\n'), 0o644))
}
