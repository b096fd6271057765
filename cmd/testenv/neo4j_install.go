package testenv

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

var (
	//go:embed neo4j/pom.xml
	neo4jPOM string
	//go:embed neo4j/Server.java
	neo4jLauncher string
)

// neo4jInstall is a folder in the user's cache with what makes a start quick: the
// resolved class path, a database that is already set up, and the JVM's archive of classes.
type neo4jInstall string

func (i neo4jInstall) path(name string) string { return filepath.Join(string(i), name) }

func installNeo4j(ctx context.Context) (neo4jInstall, error) {
	javaVersion, err := exec.CommandContext(ctx, "java", "--version").Output()
	if err != nil {
		return "", fmt.Errorf("it needs a JDK, 17 or later: %w", err)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	inputs := sha256.Sum256([]byte(neo4jPOM + neo4jLauncher + string(javaVersion)))
	install := neo4jInstall(filepath.Join(cache, "stemma-test", fmt.Sprintf("neo4j-%x", inputs[:6])))
	if err := os.MkdirAll(string(install), 0o700); err != nil {
		return "", err
	}
	// Test binaries run side by side, and one prepares the folder for all.
	lock := flock.New(install.path("lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	if install.ready() {
		return install, nil
	}
	return install, install.prepare(ctx)
}

// ready also notices that Maven's own cache was emptied.
func (i neo4jInstall) ready() bool {
	classPath, err := os.ReadFile(i.path("classpath"))
	return err == nil && exists(i.path("ready")) &&
		!slices.ContainsFunc(filepath.SplitList(string(classPath)), func(jar string) bool { return !exists(jar) })
}

func (i neo4jInstall) prepare(ctx context.Context) error {
	err := errors.Join(
		os.RemoveAll(i.path("ready")),
		os.RemoveAll(i.path("home")),
		os.WriteFile(i.path("pom.xml"), []byte(neo4jPOM), 0o600),
		os.WriteFile(i.path("Server.java"), []byte(neo4jLauncher), 0o600),
	)
	if err != nil {
		return err
	}
	if err := i.run(ctx, "mvn", "--batch-mode", "--quiet", "dependency:build-classpath", "-Dmdep.outputFile=classpath"); err != nil {
		return err
	}
	classPath, err := i.classPath()
	if err != nil {
		return err
	}
	for _, command := range [][]string{
		{"javac", "-proc:none", "-cp", classPath, "Server.java"},
		{"jar", "--create", "--file", "server.jar", "Server.class"},
		javaCommand(classPath, quickJava, "-XX:ArchiveClassesAtExit=classes.jsa", "Server", i.path("home"), "0", neo4jPassword),
	} {
		if err := i.run(ctx, command...); err != nil {
			return err
		}
	}
	return os.WriteFile(i.path("ready"), nil, 0o600)
}

func (i neo4jInstall) classPath() (string, error) {
	jars, err := os.ReadFile(i.path("classpath"))
	return i.path("server.jar") + string(os.PathListSeparator) + string(jars), err
}

func (i neo4jInstall) run(ctx context.Context, command ...string) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir = string(i)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command[0], err, tail(output))
	}
	return nil
}

var (
	// quickJava favours a quick start over peak speed.
	quickJava = []string{"-Xms256m", "-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"}
	// lastingJava is for a server that a whole run shares, where the full compiler pays.
	lastingJava = []string{"-Xms1g", "-Xmx1g", "-XX:+UseSerialGC", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages"}
	largeJava   = []string{"-Xms2g", "-Xmx2g", "-Dlarge=true"}
)

func javaCommand(classPath string, tuning []string, rest ...string) []string {
	return slices.Concat([]string{
		"java", "-cp", classPath, "-XX:-UsePerfData",
		"--add-opens=java.base/java.nio=ALL-UNNAMED",
		"--add-opens=java.base/java.io=ALL-UNNAMED",
		"--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
	}, tuning, rest)
}
