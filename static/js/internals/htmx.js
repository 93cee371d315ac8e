// All the code that depends on private parts of htmx and its ws extension. pyproject.toml pins
// django-htmx, which ships them, and tests/browser/test_htmx_internals.py tests this file.

const ABNORMAL_CLOSURE = 1006;

/**
 * Takes over the sockets that the ws extension opens. Left alone, it reconnects only after a few
 * close codes, and only once the browser has noticed the close.
 *
 * `onSocket(socket)` gets each new socket. `shouldReconnect(code)` is asked once when it closes.
 */
export function manageSockets({ onSocket, shouldReconnect }) {
  htmx.createWebSocket = (url) => {
    const socket = new WebSocket(url);
    // The extension sets its `onclose` as soon as this function returns.
    queueMicrotask(() => {
      const reconnect = socket.onclose;
      socket.onclose = ({ code }) => {
        socket.onclose = null;
        if (shouldReconnect(code)) reconnect({ code: ABNORMAL_CLOSURE });
      };
    });
    onSocket(socket);
    return socket;
  };
}

/** Treats a socket as closed now. A dead one could take minutes to say so itself. */
export function abandonSocket(socket) {
  socket.onclose?.({ code: ABNORMAL_CLOSURE });
  socket.close();
}

/** Defines an `hx-swap-oob` style. `swap(target, element)` gets the whole new element. */
export function defineSwapStyle(name, swap) {
  htmx.defineExtension(name, {
    isInlineSwap: (style) => style === name,
    handleSwap(style, target, fragment) {
      if (style !== name) return false;
      swap(target, fragment.firstElementChild);
      return []; // the elements that htmx should process and settle
    },
  });
}
