package rule

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// HardcodedSecret is the id of the rule whose findings are told apart by the secret, since their quotes are alike.
const HardcodedSecret = "hardcoded-secret"

// SecretValue returns a secret without the line ends and indents of a key. It is for comparisons in memory.
func SecretValue(secret fact.Secret) string { return strings.Join(strings.Fields(secret.Value), "") }

// SecretSubject returns what a baseline knows a secret by. A digest would let anyone test guesses, so only a value
// that nobody can guess has one.
func SecretSubject(file *fact.File, secret fact.Secret) string {
	const unguessable = 20
	name := cmp.Or(secret.Name, holderName(fact.Place{File: file, Offset: secret.Start}.Node()), secret.What)
	if secret.What != "private key" && (!secret.Random || len(secret.Value) < unguessable) {
		return name
	}
	sum := sha256.Sum256([]byte(SecretValue(secret)))
	return name + " " + hex.EncodeToString(sum[:6])
}

// holderName returns the key or variable that a node is in the value of.
func holderName(n fact.Node) string {
	for ; n.OK() && n.Kind() != fact.Func; n = n.Parent() {
		switch n.Kind() {
		case fact.Pair:
			return n.Kid(fact.Key).Name()
		case fact.Assign:
			return n.Kid(fact.Target).Name()
		case fact.Var:
			return n.Name()
		}
	}
	return ""
}
