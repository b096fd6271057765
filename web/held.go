package web

import (
	"bytes"
	"net/http"

	"github.com/labstack/echo/v4"
)

// mostHeld keeps a large download streaming.
const mostHeld = 8 << 20

// heldReply keeps a reply back, so that its headers can follow from its body.
type heldReply struct {
	http.ResponseWriter
	status   int
	body     bytes.Buffer
	released bool
}

func hold(c echo.Context, handler echo.HandlerFunc) (*heldReply, error) {
	response := c.Response()
	held := &heldReply{ResponseWriter: response.Writer}
	response.Writer = held
	defer func() { response.Writer = held.ResponseWriter }()
	return held, handler(c)
}

func (h *heldReply) WriteHeader(status int) { h.status = status }

func (h *heldReply) Write(data []byte) (int, error) {
	if !h.released && h.body.Len()+len(data) <= mostHeld {
		return h.body.Write(data)
	}
	if err := h.release(); err != nil {
		return 0, err
	}
	return h.ResponseWriter.Write(data)
}

// Unwrap lets a handler set its deadlines.
func (h *heldReply) Unwrap() http.ResponseWriter { return h.ResponseWriter }

// release sends what is held, if the handler answered at all.
func (h *heldReply) release() error {
	if h.released || h.status == 0 {
		return nil
	}
	h.released = true
	h.ResponseWriter.WriteHeader(h.status)
	_, err := h.body.WriteTo(h.ResponseWriter)
	return err
}
