package postgres

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"spiderbot/storage/internal/txn"
)

// PostgreSQL's codes for errors.
const (
	protocolViolation     = "08P01" // PgBouncer gives this for all its own errors
	featureNotSupported   = "0A000"
	readOnlyTransaction   = "25006"
	deadlockDetected      = "40P01"
	insufficientPrivilege = "42501"
	tooManyConnections    = "53300"
)

// serverError returns what the server said, or the zero value if err is not from it.
func serverError(err error) *pgconn.PgError {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal
	}
	return new(pgconn.PgError)
}

// poolerSays reports whether err is from PgBouncer, and has one of these phrases.
func poolerSays(err error, phrases ...string) bool {
	refusal := serverError(err)
	return refusal.Code == protocolViolation &&
		slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(refusal.Message, phrase) })
}

// isFull reports whether the server or its pooler has no connection to spare.
func isFull(err error) bool {
	return serverError(err).Code == tooManyConnections || poolerSays(err, "no more connections")
}

// takesNoWrites reports whether the server is a standby, or is set to be read-only.
func takesNoWrites(err error) bool {
	refusal := serverError(err)
	// The second is a standby's answer to beginOnPrimary.
	return refusal.Code == readOnlyTransaction || refusal.Code == featureNotSupported && refusal.Routine == "call_bool_check_hook"
}

// isAway reports whether an error means that the server cannot be used for now.
func isAway(err error) bool {
	switch code := serverError(err).Code; {
	case poolerSays(err, "authentication failed", "no such database", "no such user", "does not exist"):
		return false
	case code != "":
		// Class 08 is a failed connection, and 57P a server that is stopping or starting.
		return strings.HasPrefix(code, "08") || strings.HasPrefix(code, "57P") || isFull(err) || takesNoWrites(err)
	}
	_, network := errors.AsType[net.Error](err)
	return network || slices.ContainsFunc([]error{driver.ErrBadConn, sql.ErrConnDone, io.EOF, io.ErrUnexpectedEOF, pgconn.ErrConnClosed},
		func(sign error) bool { return errors.Is(err, sign) })
}

func explain(err error) error {
	switch {
	case !isAway(err) || errors.Is(err, txn.ErrAway):
		return err
	case takesNoWrites(err):
		return fmt.Errorf("%w: the server takes no writes, since it is a standby or is set to be read-only: %w", txn.ErrAway, err)
	}
	return fmt.Errorf("%w: %w", txn.ErrAway, err)
}

// withoutOptions replaces a refusal to connect that may quote one of the URL's
// options. A password with a stray & or space in it ends up among those.
func withoutOptions(err error) error {
	code := serverError(err).Code
	// These are about the user, the database or the server's state.
	harmless := slices.ContainsFunc([]string{"08", "28", "3D", "53", "57"}, func(class string) bool { return strings.HasPrefix(code, class) })
	if code == "" || takesNoWrites(err) || harmless && !poolerSays(err, "startup parameter") {
		return err
	}
	if code == insufficientPrivilege {
		return errors.New("its user may not connect to this database, or may not set one of the URL's options")
	}
	return fmt.Errorf("the server refuses one of the URL's options (SQLSTATE %s): check those after the ?, and write & in a password as %%26", code)
}
