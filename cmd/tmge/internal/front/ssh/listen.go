package ssh

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"syscall"

	"tmge/cmd/tmge/internal/app"
)

// CheckListen says whether text has the form of an address to listen on. Its host may be empty, and its port 0.
func CheckListen(address string) error {
	_, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return fmt.Errorf("%.80q is not HOST:PORT, such as localhost:2222, or :2222 for every network", address)
	}
	return nil
}

// Listen listens on an address, and returns it as given but with the real port. The flag is
// the one by which the organiser can choose another.
func Listen(address, flag string) (listener net.Listener, real string, err error) {
	const windowsInUse = syscall.Errno(10048)
	listener, err = net.Listen("tcp", address)
	switch failed, _ := errors.AsType[*net.OpError](err); {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsInUse):
		return nil, "", fmt.Errorf("the port of %s is already in use; stop the program that has it, or choose another with %s", address, flag)
	case errors.Is(err, os.ErrPermission):
		return nil, "", fmt.Errorf("this account may not listen on %s; choose a port above 1023 with %s", address, flag)
	case failed != nil:
		return nil, "", fmt.Errorf("tmge cannot listen on %s (%v); give %s an address of this computer", address, failed.Err, flag)
	case err != nil:
		return nil, "", err
	}
	host, _, _ := net.SplitHostPort(address)
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	if host == "" {
		host = net.IPv4zero.String()
	}
	return listener, net.JoinHostPort(host, port), nil
}

// Reachable turns an address that stands for every network into this computer's name.
func Reachable(listening string) string {
	host, port, _ := net.SplitHostPort(listening)
	if !net.ParseIP(host).IsUnspecified() {
		return listening
	}
	name, _ := os.Hostname()
	if named := net.JoinHostPort(name, port); app.CheckAddress(named) == nil {
		return named
	}
	return net.JoinHostPort("localhost", port)
}
