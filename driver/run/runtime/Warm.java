package refute;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Runs a JVM program many times in one JVM, with its classes loaded anew for each job.
 *
 * <p>Arguments: the runtime library, the class path, the main class, the stack in megabytes. When a
 * job leaves something that cannot be put back, this JVM halts and the job is run in a fresh one.
 */
public final class Warm {
  /** Members that change the JVM itself. */
  private static final Set<String> UNRESETTABLE =
      Set.of("addShutdownHook", "setDefaultUncaughtExceptionHandler", "setProperty", "setDefault");

  private static final Map<String, byte[]> classFiles = new HashMap<>();
  private static URLClassLoader classPath;
  private static volatile int exitCode;
  private static volatile boolean exited;
  private static PrintStream output;
  private static PrintStream errors;

  private static native int nextJob(int lastExitCode);

  private static native int descriptionByte(int index);

  /** Unwinds a thread that called System.exit. */
  private static final class Exit extends Error {
    Exit() {
      super(null, null, false, false);
    }
  }

  /** The program's calls of System.exit come here. Nothing that it prints later counts. */
  public static void exit(int code) {
    if (!exited) {
      exitCode = code;
      exited = true;
    }
    throw new Exit();
  }

  private static void giveUp() {
    Runtime.getRuntime().halt(1);
  }

  /** Points System.exit at {@link #exit}. The layout is in the JVM specification, section 4.4. */
  private static byte[] redirectExit(byte[] file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(file);
    int count = bytes.getChar(8);
    int[] starts = new int[count];
    String[] texts = new String[count];
    int end = 10;
    for (int i = 1; i < count; i++) {
      starts[i] = end;
      int tag = file[end];
      if (tag == 1) {
        texts[i] = new String(file, end + 3, bytes.getChar(end + 1), StandardCharsets.ISO_8859_1);
        if (UNRESETTABLE.contains(texts[i]))
          giveUp();
        end += 3 + bytes.getChar(end + 1);
      } else if (tag == 5 || tag == 6) {
        end += 9;
        i++;
      } else {
        end += tag == 15 ? 4 : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
      }
    }
    for (int start : starts) {
      if (start == 0 || file[start] != 10)
        continue;
      String owner = texts[bytes.getChar(starts[bytes.getChar(start + 1)] + 1)];
      String name = texts[bytes.getChar(starts[bytes.getChar(start + 3)] + 1)];
      if (owner.equals("java/lang/System") && name.equals("exit")) {
        bytes.putChar(start + 1, (char) (count + 1));
      }
    }
    bytes.putChar(8, (char) (count + 2));
    ByteArrayOutputStream patched = new ByteArrayOutputStream();
    DataOutputStream writer = new DataOutputStream(patched);
    writer.write(file, 0, end);
    writer.writeByte(1);
    writer.writeUTF("refute/Warm");
    writer.writeByte(7);
    writer.writeShort(count);
    writer.write(file, end, file.length - end);
    return patched.toByteArray();
  }

  private static synchronized byte[] classFile(String name) {
    if (!classFiles.containsKey(name)) {
      URL place = classPath.findResource(name.replace('.', '/') + ".class");
      try (InputStream file = place == null ? null : place.openStream()) {
        classFiles.put(name, file == null ? null : redirectExit(file.readAllBytes()));
      } catch (IOException error) {
        giveUp();
      }
    }
    return classFiles.get(name);
  }

  /** A new loader gives the program new static fields. */
  private static final class JobLoader extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] file = classFile(name);
      if (file == null)
        return Class.forName(name, false, Warm.class.getClassLoader());
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, file, 0, file.length);
    }
  }

  /** Closing a standard stream must leave its descriptor open for the next job. */
  private static PrintStream printer(FileOutputStream file) {
    OutputStream unclosed = new FilterOutputStream(file) {
      @Override
      public void write(byte[] bytes, int offset, int size) throws IOException {
        if (!exited)
          out.write(bytes, offset, size);
      }

      @Override
      public void close() {}
    };
    return new PrintStream(new BufferedOutputStream(unclosed, 128), true);
  }

  private static String[] nextArguments() {
    byte[] description = new byte[nextJob(exitCode)];
    for (int i = 0; i < description.length; i++) description[i] = (byte) descriptionByte(i);
    String[] parts = new String(description, StandardCharsets.UTF_8).split("\u001f", -1);
    return Arrays.copyOfRange(parts, 1, parts.length);
  }

  private static void runMain(String mainClass, String[] arguments) {
    try {
      Method main = new JobLoader().loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) arguments);
    } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
      if (exited)
        return;
      if (thrown.getCause() instanceof OutOfMemoryError)
        giveUp();
      errors.print("Exception in thread \"main\" ");
      thrown.getCause().printStackTrace(errors);
      exitCode = 1;
    } catch (Throwable unusual) {
      if (!exited)
        giveUp();
    }
  }

  private static void awaitOtherThreads(ThreadGroup group) throws InterruptedException {
    while (group.activeCount() > 1) {
      Thread[] threads = new Thread[2];
      group.enumerate(threads);
      Thread other = threads[0] == Thread.currentThread() ? threads[1] : threads[0];
      if (other == null)
        continue;
      boolean wouldBeKilled = exited || other.isDaemon();
      other.join(20);
      if (wouldBeKilled && other.isAlive())
        giveUp();
    }
  }

  private static void serve(String mainClass, ThreadGroup group) throws InterruptedException {
    FileInputStream input = new FileInputStream(FileDescriptor.in);
    FileOutputStream outputFile = new FileOutputStream(FileDescriptor.out);
    FileOutputStream errorsFile = new FileOutputStream(FileDescriptor.err);
    while (true) {
      String[] arguments = nextArguments();
      exitCode = 0;
      exited = false;
      System.setIn(new BufferedInputStream(input) {
        @Override
        public void close() {}
      });
      System.setOut(output = printer(outputFile));
      System.setErr(errors = printer(errorsFile));
      runMain(mainClass, arguments);
      Thread.interrupted();
      awaitOtherThreads(group);
      if (!FileDescriptor.in.valid() || !FileDescriptor.out.valid())
        giveUp();
    }
  }

  public static void main(String[] arguments) throws Exception {
    System.load(arguments[0]);
    classPath = new URLClassLoader(new URL[] {new File(arguments[1]).toURI().toURL()}, null);
    ThreadGroup group = new ThreadGroup("program");
    Runnable loop = () -> {
      try {
        serve(arguments[2], group);
      } catch (Throwable unexpected) {
        giveUp();
      }
    };
    new Thread(group, loop, "main", Long.parseLong(arguments[3]) << 20).start();
  }
}
