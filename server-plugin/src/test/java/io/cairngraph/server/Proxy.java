package io.cairngraph.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** Carries connections from one loopback port to another, until it is told to cut them. */
final class Proxy implements AutoCloseable {
    private static final int CUT = 0;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicReference<String> swallowed = new AtomicReference<>();
    private volatile String lastWords;
    private volatile int target;

    private interface Work {
        void run() throws IOException;
    }

    Proxy(int target) throws IOException {
        this.target = target;
        start(() -> {
            while (true) {
                Socket near = listener.accept();
                start(() -> connect(near));
            }
        });
    }

    String address() {
        return "localhost:" + listener.getLocalPort();
    }

    /** Ends every connection, wherever it is, and refuses new ones until {@link #leadTo}. */
    void cut() throws IOException {
        leadTo(CUT);
    }

    /** The next connection that carries this text falls silent, and stays open. */
    void swallowOnce(String text) {
        swallowed.set(text);
    }

    /** As {@link #swallowOnce}, but the connection ends, after the sender has been given this reply. */
    void cutOnce(String text, String reply) {
        lastWords = reply;
        swallowOnce(text);
    }

    synchronized void leadTo(int port) throws IOException {
        target = port;
        for (Socket socket : sockets) {
            socket.close();
        }
        sockets.clear();
    }

    private synchronized void connect(Socket near) throws IOException {
        Socket far = null;
        try {
            if (target != CUT) {
                far = new Socket(InetAddress.getLoopbackAddress(), target);
                pump(near, far);
                pump(far, near);
            }
        } finally {
            if (far == null) {
                near.close();
            }
        }
    }

    private void pump(Socket from, Socket to) throws IOException {
        sockets.add(from);
        to.setTcpNoDelay(true);
        start(() -> {
            try (from;
                    to) {
                byte[] buffer = new byte[1 << 16];
                boolean swallowing = false;
                for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                    String unwanted = swallowed.get();
                    swallowing |= unwanted != null
                            && new String(buffer, 0, length, ISO_8859_1).contains(unwanted)
                            && swallowed.compareAndSet(unwanted, null);
                    if (swallowing && lastWords != null) {
                        from.getOutputStream().write(lastWords.getBytes(ISO_8859_1));
                        return;
                    }
                    to.getOutputStream().write(buffer, 0, swallowing ? 0 : length);
                }
            }
        });
    }

    private static void start(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException cutOrClosed) {
                // Both ends see the connection close.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }
}
