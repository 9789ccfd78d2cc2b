import static tla2sany.st.SyntaxTreeConstants.*;

import java.io.FileInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import tla2sany.parser.TLAplusParser;
import tla2sany.semantic.Errors;
import tla2sany.st.TreeNode;

/**
 * Beside each file of a folder that SANY can parse, writes NAME.grouped: the same module on one
 * line, with parentheses around everything that SANY took as one operation.
 */
public class Grouped {
    static final Set<Integer> OPERATIONS = Set.of(
            N_InfixExpr, N_PrefixExpr, N_PostfixExpr, N_Times, N_FcnAppl, N_RecordComponent,
            N_IfThenElse, N_Case, N_LetIn, N_BoundQuant, N_UnboundQuant, N_UnboundOrBoundChoose,
            N_ConjList, N_DisjList);

    public static void main(String[] arguments) throws Exception {
        loadOperators();
        for (var file : Path.of(arguments[0]).toFile().listFiles()) {
            try (var input = new FileInputStream(file)) {
                var parser = new TLAplusParser(input);
                if (parser.parse()) {
                    var text = new StringBuilder();
                    write(parser.rootNode(), text);
                    Files.writeString(Path.of(file + ".grouped"), text);
                }
            } catch (RuntimeException refusal) {
                System.err.println(file + ": " + refusal);
            }
        }
    }

    /** SANY of TLC 2.15 knows no operator until it has read its configuration. */
    static void loadOperators() throws Exception {
        String name = "tla2sany.configuration.Configuration";
        if (ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null) {
            Class.forName(name).getMethod("load", Errors.class).invoke(null, new Errors());
        }
    }

    static void write(TreeNode node, StringBuilder text) {
        int kind = node.getKind();
        TreeNode[] children = node.heirs();
        if (children.length == 0) {
            String image = node.getImage();
            boolean isEmptyNode = kind >= NULL_ID && image.startsWith("N_");
            text.append(kind == N_String ? escaped(image) : isEmptyNode ? "" : image).append(' ');
            return;
        }
        boolean isList = kind == N_ConjList || kind == N_DisjList;
        boolean isLabelled = kind == N_Label && children[2].getKind() != N_AssumeProve;
        boolean isGrouped = isLabelled || OPERATIONS.contains(kind);
        text.append(isGrouped ? "( " : "");
        for (TreeNode child : children) {
            // Without its first bullet, a list is a chain of infix operators.
            boolean dropsBullet = isList && children.length > 1 && child == children[0];
            write(dropsBullet ? child.heirs()[1] : child, text);
        }
        text.append(isGrouped ? ") " : "");
    }

    static String escaped(String quoted) {
        String inner = quoted.substring(1, quoted.length() - 1).replace("\\", "\\\\");
        return '"' + inner.replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r") + '"';
    }
}
