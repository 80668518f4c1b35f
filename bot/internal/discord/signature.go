package discord

import (
	"crypto/ed25519"
	"encoding/hex"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// oldestSignature is how far a signature's time may be from ours, either way.
// Discord sets no limit. This one is twice the skew that Examine lets pass.
const oldestSignature = 2 * largestSkew

// signature is what a request's headers claim.
type signature struct {
	bytes     []byte
	timestamp string
	at        time.Time
}

func readSignature(h http.Header) (s signature, wellFormed bool) {
	s.timestamp = h.Get("X-Signature-Timestamp")
	seconds, err := strconv.ParseInt(s.timestamp, 10, 64)
	if err != nil {
		return s, false
	}
	s.at = time.Unix(seconds, 0)
	s.bytes, err = hex.DecodeString(h.Get("X-Signature-Ed25519"))
	return s, err == nil && len(s.bytes) == ed25519.SignatureSize
}

func (s signature) covers(body []byte, key ed25519.PublicKey) bool {
	return key != nil && ed25519.Verify(key, slices.Concat([]byte(s.timestamp), body), s.bytes)
}

// publicKey returns the key that Discord signs for, or nil if it gave none.
func (a *application) publicKey() ed25519.PublicKey {
	key, err := hex.DecodeString(a.VerifyKey)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil
	}
	return key
}
