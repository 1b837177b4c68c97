package cli

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tmge/cmd/tmge/internal/app"
)

func membersTree() *cobra.Command {
	return (&invocation{Env: Env{Stdout: io.Discard, Stderr: io.Discard, member: &member{}}}).rootCommand()
}

func TestWhatIsAddedLaterIsClosedToMembers(t *testing.T) {
	for _, line := range []string{"novel", "report novel", "report history --novel", "--novel-everywhere club list"} {
		root, args := membersTree(), strings.Fields(line)
		novel := func() *cobra.Command {
			ran := func(*cobra.Command, []string) { t.Errorf("%q ran", line) }
			return &cobra.Command{Use: "novel", PersistentPreRun: ran, Run: ran}
		}
		history, _, _ := root.Find([]string{"report", "history"})
		history.Flags().Bool("novel", false, "")
		history.Parent().AddCommand(novel())
		root.AddCommand(novel())
		root.PersistentFlags().Bool("novel-everywhere", false, "")
		root.SetArgs(args)
		if err := restrictToMember(root, app.RoleMember, args); err != nil {
			t.Fatal(err)
		}
		if refusal, ok := errors.AsType[usageError](root.Execute()); !ok || !strings.Contains(refusal.Error(), "not available over SSH") {
			t.Errorf("%q is not refused", line)
		}
	}
}

func TestAMembersCommandLeavesNothingWithCobra(t *testing.T) {
	for commands := []*cobra.Command{membersTree()}; len(commands) > 0; commands = append(commands[1:], commands[0].Commands()...) {
		cmd := commands[0]
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if _, kept := cmd.GetFlagCompletionFunc(flag.Name); kept {
				t.Errorf("%s --%s: use completeFlag, or the server keeps every command's tree", cmd.CommandPath(), flag.Name)
			}
		})
	}
}
