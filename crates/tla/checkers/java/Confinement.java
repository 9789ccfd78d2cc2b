import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.rmi.server.RMISocketFactory;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Keeps a checker's JVM off the network and ends it with gainsay. */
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
            removeFolder();
            Runtime.getRuntime().halt(0);
        });
        return requests;
    }

    /** The input ends only if gainsay was killed, and so cannot remove the JVM's folder itself. */
    private static void removeFolder() {
        var folder = new File(System.getProperty("temporaryFolder"));
        // The checker may still be writing there.
        for (int tries = 0; tries < 10 && folder.exists(); tries++) {
            remove(folder);
        }
    }

    private static void remove(File file) {
        File[] parts = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (parts != null) {
            Arrays.stream(parts).forEach(Confinement::remove);
        }
        file.delete();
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
