package quicnet

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base32"
	"encoding/pem"
	"time"
)

// A fingerprint is the first 160 bits of the SHA-256 of a certificate's public key, in base 32, which ignores case.
const fingerprintBytes = 20

func fingerprintOf(c *x509.Certificate) string {
	sum := sha256.Sum256(c.RawSubjectPublicKeyInfo)
	return base32.StdEncoding.EncodeToString(sum[:fingerprintBytes])
}

// NewIdentity returns a self-signed certificate and its secret key, as PEM. A server that keeps them, and
// reads them with tls.X509KeyPair(identity, identity), keeps its invitation from run to run.
func NewIdentity() ([]byte, error) {
	public, secret, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{NotBefore: time.Now(), NotAfter: time.Now().AddDate(100, 0, 0)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, secret)
	if err != nil {
		return nil, err
	}
	key, err := x509.MarshalPKCS8PrivateKey(secret)
	if err != nil {
		return nil, err
	}
	return append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), nil
}

func orNewIdentity(given *tls.Certificate) (tls.Certificate, error) {
	if given != nil {
		return *given, nil
	}
	identity, err := NewIdentity()
	if err != nil {
		return tls.Certificate{}, err
	}
	return tls.X509KeyPair(identity, identity)
}
