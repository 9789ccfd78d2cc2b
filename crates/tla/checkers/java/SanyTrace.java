import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandles;

/**
 * A SANY of 2026 formats two lines of trace for every production that it parses, only to drop them.
 * That is a fifth of a worker's time, so a worker has its logger return at once on such a line.
 */
final class SanyTrace implements CodeTransform {
    private static final String LEVEL = "tla2sany.output.LogLevel";

    private SanyTrace() {
    }

    /** Must come before SANY first logs. */
    static void skip() throws IOException, ReflectiveOperationException {
        try (var logger = ClassLoader.getSystemResourceAsStream("tla2sany/output/SimpleSanyOutput.class")) {
            if (logger != null) {
                var guard = ClassTransform.transformingMethodBodies(
                    method -> method.methodName().equalsString("log"), new SanyTrace());
                var original = ClassFile.of().parse(logger.readAllBytes());
                MethodHandles.privateLookupIn(Class.forName(LEVEL), MethodHandles.lookup())
                    .defineClass(ClassFile.of().transformClass(original, guard));
            }
        }
    }

    @Override
    public void atStart(CodeBuilder code) {
        var level = ClassDesc.of(LEVEL);
        code.aload(1).getstatic(level, "TRACE", level).ifThen(Opcode.IF_ACMPEQ, CodeBuilder::return_);
    }

    @Override
    public void accept(CodeBuilder code, CodeElement element) {
        code.with(element);
    }
}
