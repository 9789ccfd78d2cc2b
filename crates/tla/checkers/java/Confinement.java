import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.server.RMISocketFactory;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Keeps a checker's JVM off the network, and gives a worker its requests. */
final class Confinement {
    private Confinement() {
    }

    static void keepToLoopback() throws IOException {
        RMISocketFactory.setSocketFactory(new Loopback());
    }

    /** Returns the lines of standard input. At its end the JVM halts, whatever it is doing. */
    static BlockingQueue<String> enter() throws IOException {
        keepToLoopback();
        var requests = new LinkedBlockingQueue<String>();
        Thread.ofPlatform().daemon().start(() -> {
            for (String line = IO.readln(); line != null; line = IO.readln()) {
                requests.add(line);
            }
            Runtime.getRuntime().halt(0);
        });
        return requests;
    }

    /** TLC 2.15 exports its fingerprint set over RMI, by default on every interface. */
    private static final class Loopback extends RMISocketFactory {
        @Override
        public Socket createSocket(String host, int port) throws IOException {
            return new Socket(InetAddress.getLoopbackAddress(), port);
        }

        @Override
        public ServerSocket createServerSocket(int port) throws IOException {
            return new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        }
    }
}
