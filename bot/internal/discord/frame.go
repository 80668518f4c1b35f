package discord

import (
	"encoding/json"
	"errors"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opAck            = 11
)

// gatewayFrame is as much of a frame as the guard needs.
type gatewayFrame struct {
	Op       int       `json:"op"`
	Sequence int64     `json:"s"`
	Type     string    `json:"t"`
	Data     frameData `json:"d"`
}

type frameData struct {
	guildStub
	HeartbeatInterval int64 `json:"heartbeat_interval,omitempty"`
}

func decodeFrame(message []byte) (frame gatewayFrame, err error) {
	err = json.Unmarshal(message, &frame)
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return frame, nil // Other frames' data has other shapes; the rest is filled in.
	}
	return frame, err
}

// mayResume reads an op 9, whose data is a bare boolean.
func mayResume(message []byte) bool {
	var frame struct {
		Resumable bool `json:"d"`
	}
	return json.Unmarshal(message, &frame) == nil && frame.Resumable
}

// lighten spares the library from decoding what nobody reads. A GUILD_CREATE
// lists every channel, role and emoji, and only its id is wanted; of most
// events only the sequence number is.
func (f gatewayFrame) lighten(message []byte) ([]byte, error) {
	switch f.Type {
	case "READY", "RESUMED", "INTERACTION_CREATE":
		return message, nil
	case "GUILD_CREATE", "GUILD_DELETE":
	default:
		f.Type = "IGNORED"
	}
	return json.Marshal(f)
}
