package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"stemma/cmd/internal/terminal"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/folder"
	"stemma/graph"
	"stemma/readings/view"
	"stemma/web/accounts"
	"stemma/web/client"
)

// accountRun is one run of a subcommand of account.
type accountRun struct {
	*cobra.Command
	settings
	api *client.Client
	// subject is the argument, if the subcommand takes one.
	subject string
}

func accountCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "account",
		Short: "Invite people, manage their accounts and reset passwords",
		Long:  "Invite people, manage their accounts and reset passwords.\nWhoever owns the data folder may do this, whether or not a server is running.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(
		accountVerb("list", "List the accounts", listAccounts),
		inviteCommand(),
		accountVerb("invitations", "List the invitations that can still be used", listInvitations),
		accountVerb("revoke INVITATION", "Revoke an invitation, by its id", revokeInvitation),
		setAccountCommand(),
		accountVerb("disable USER", "Disable an account, and end its sign-ins and tokens", func(ctx context.Context, r accountRun) error {
			return r.change(ctx, accounts.AccountChange{Disabled: new(true)})
		}),
		accountVerb("enable USER", "Let a disabled account sign in again", func(ctx context.Context, r accountRun) error {
			return r.change(ctx, accounts.AccountChange{Disabled: new(false)})
		}),
		accountVerb("reset-password USER", "Print a link that sets an account's password, once", resetPassword),
		eraseAccountCommand(),
	)
	return command
}

// accountVerb makes a subcommand, which takes one argument if its use names one.
func accountVerb(use, short string, work func(context.Context, accountRun) error) *cobra.Command {
	var s settings
	command := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs}
	if _, argument, ok := strings.Cut(use, " "); ok {
		command.Args = cobra.MatchAll(needs("the "+strings.ToLower(argument)), cobra.ExactArgs(1))
	}
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if s.PublicURL, err = origin("--public-url", s.PublicURL); err != nil {
			return err
		}
		return withClient(command, s, func(ctx context.Context, api *client.Client) error {
			return work(ctx, accountRun{Command: command, settings: s, api: api, subject: url.PathEscape(strings.TrimSpace(strings.Join(args, "")))})
		})
	}
	s.register(command.Flags())
	command.Flags().StringVar(&s.PublicURL, "public-url", "", "the `URL` that printed links start with")
	return command
}

func inviteCommand() *cobra.Command {
	var asked accounts.NewInvitation
	command := accountVerb("invite", "Print a link that makes one account", func(ctx context.Context, r accountRun) error {
		made, err := client.Send[accounts.Invitation](ctx, r.api, http.MethodPost, "/invitations", asked)
		if err == nil {
			r.printLink(made.Link, made.Expires)
		}
		return err
	})
	command.Flags().StringVar((*string)(&asked.Role), "role", string(graph.RoleSteward), "the account's `role`: reader, steward or admin")
	command.Flags().BoolVar(&asked.Model, "is-model", false, "mark the account as a model")
	command.Flags().StringVar(&asked.For, "for", "", "`whom` it is for, as a reminder")
	command.Flags().IntVar(&asked.Days, "days", accounts.InvitationDays, "how many days the link lasts")
	return command
}

func setAccountCommand() *cobra.Command {
	var change accounts.AccountChange
	var model bool
	command := accountVerb("set USER", "Change an account's role, or mark it as a model", func(ctx context.Context, r accountRun) error {
		if r.Flags().Changed("is-model") {
			change.Model = &model
		} else if change.Role == "" {
			return errors.New("give --role, --is-model or --is-model=false")
		}
		return r.change(ctx, change)
	})
	command.Flags().StringVar((*string)(&change.Role), "role", "", "the new `role`: reader, steward or admin")
	command.Flags().BoolVar(&model, "is-model", false, "mark the account as a model; --is-model=false takes the mark off")
	return command
}

func eraseAccountCommand() *cobra.Command {
	var yes bool
	command := accountVerb("erase USER", "Erase an account's name and user name everywhere; its work stays", func(ctx context.Context, r accountRun) error {
		if !yes {
			return errors.New("this closes the account and erases its names for good, and its work stays under a neutral label; give --yes to do it")
		}
		erased, err := client.Send[accounts.Profile](ctx, r.api, http.MethodPost, "/accounts/"+r.subject+"/erase", struct{}{})
		if err == nil {
			r.printProfile(erased)
		}
		return err
	})
	command.Flags().BoolVar(&yes, "yes", false, "erase it; this cannot be undone")
	return command
}

func (r accountRun) change(ctx context.Context, change accounts.AccountChange) error {
	changed, err := client.Send[accounts.Profile](ctx, r.api, http.MethodPatch, "/accounts/"+r.subject, change)
	if err == nil {
		r.printProfile(changed)
	}
	return err
}

func listAccounts(ctx context.Context, r accountRun) error {
	list, err := client.Get[view.List[accounts.Profile]](ctx, r.api, "/accounts")
	for _, profile := range list.Items {
		r.printProfile(profile)
	}
	return err
}

func listInvitations(ctx context.Context, r accountRun) error {
	list, err := client.Get[view.List[accounts.Invitation]](ctx, r.api, "/invitations")
	for _, open := range list.Items {
		r.Printf("%s\t%s\t%s\t%s\t%s\n", open.ID, open.Role, modelOrPerson(open.Model), open.Expires.Std().Format(time.DateOnly), terminal.Printable(open.For))
	}
	return err
}

func revokeInvitation(ctx context.Context, r accountRun) error {
	_, err := client.Send[struct{}](ctx, r.api, http.MethodDelete, "/invitations/"+r.subject, struct{}{})
	return err
}

func resetPassword(ctx context.Context, r accountRun) error {
	made, err := client.Send[accounts.ResetLink](ctx, r.api, http.MethodPost, fmt.Sprintf("/accounts/%s/reset", r.subject), struct{}{})
	if err == nil {
		r.printLink(made.Link, made.Expires)
	}
	return err
}

func (r accountRun) printProfile(profile accounts.Profile) {
	state := "enabled"
	if profile.Disabled {
		state = "disabled"
	}
	r.Printf("%s\t%s\t%s\t%s\t%s\n", profile.Handle, profile.Role, modelOrPerson(profile.Model), state, terminal.Printable(profile.Name))
}

func modelOrPerson(model bool) string {
	if model {
		return "model"
	}
	return "person"
}

// printLink never prints the port of a server that ends with this command.
func (r accountRun) printLink(link accounts.Link, expires graph.Time) {
	start := strings.TrimSuffix(link.URL, link.Path)
	if holder, ok := folder.HolderOf(r.Data); r.server == "" && (!ok || holder.URL != r.api.URL) {
		start = "http://" + defaultListen
		r.PrintErrln("No server is running. Start stemma serve, and open the link at its address.")
	}
	r.Println(cmp.Or(r.PublicURL, start) + link.Path)
	r.PrintErrf("The link works once, until %s UTC.\n", expires.Std().Format("2006-01-02 15:04"))
}
