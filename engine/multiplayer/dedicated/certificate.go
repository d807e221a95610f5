package dedicated

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/ingot3d/ingot/netplay/quicnet"
)

// certificate returns nil if the listener is to make its own.
func (o *Options) certificate() (*tls.Certificate, error) {
	switch {
	case o.Certificate != "":
		pair, err := tls.LoadX509KeyPair(o.Certificate, o.Key)
		if err != nil {
			return nil, fmt.Errorf("the certificate %s and key %s: %w", o.Certificate, o.Key, err)
		}
		return &pair, nil
	case o.Identity != "":
		pair, err := loadIdentity(o.Identity)
		if err != nil {
			return nil, fmt.Errorf("the identity %s: %w", o.Identity, err)
		}
		return &pair, nil
	}
	return o.Listen.Certificate, nil
}

func loadIdentity(path string) (tls.Certificate, error) {
	identity, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if identity, err = quicnet.NewIdentity(); err == nil {
			err = writeSecret(path, identity)
		}
	}
	if err != nil {
		return tls.Certificate{}, err
	}
	return tls.X509KeyPair(identity, identity)
}

// writeSecret makes a file that only its owner can read, and never replaces one.
func writeSecret(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(path) // the first error says more
	}
	return err
}
