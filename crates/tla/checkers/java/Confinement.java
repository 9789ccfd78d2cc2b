/**
 * Keeps a checker's JVM off the network and ends it with gainsay. Java launches a single source
 * file, so gainsay appends this one to each of the others; that is why it imports nothing.
 */
final class Confinement {
    private Confinement() {
    }

    static void keepToLoopback() throws java.io.IOException {
        java.rmi.server.RMISocketFactory.setSocketFactory(new Loopback());
    }

    /** Returns the lines of standard input. At its end the JVM halts, whatever it is doing. */
    static java.util.concurrent.BlockingQueue<String> enter() throws java.io.IOException {
        keepToLoopback();
        var requests = new java.util.concurrent.LinkedBlockingQueue<String>();
        var input = new java.util.Scanner(System.in, java.nio.charset.StandardCharsets.UTF_8);
        var reader = new Thread(() -> {
            while (input.hasNextLine()) {
                requests.add(input.nextLine());
            }
            Runtime.getRuntime().halt(0);
        });
        reader.setDaemon(true);
        reader.start();
        return requests;
    }

    /** TLC 2.15 exports its fingerprint set over RMI, by default on every interface. */
    private static final class Loopback extends java.rmi.server.RMISocketFactory {
        @Override
        public java.net.Socket createSocket(String host, int port) throws java.io.IOException {
            return new java.net.Socket(java.net.InetAddress.getLoopbackAddress(), port);
        }

        @Override
        public java.net.ServerSocket createServerSocket(int port) throws java.io.IOException {
            return new java.net.ServerSocket(port, 0, java.net.InetAddress.getLoopbackAddress());
        }
    }
}
