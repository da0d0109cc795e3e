// Written by `npm run client`.
export interface paths {
    "/api/v1/auth": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The ways to get in */
        get: operations["getAuthOptions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/sign-up": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Ask for an account */
        post: operations["signUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Trade a password for a cookie */
        post: operations["signIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/login": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Trade a password for an API token */
        post: operations["login"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/sign-out": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End the cookie or token of this request */
        post: operations["signOut"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Ask for a link to reset a password */
        post: operations["requestReset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** What a link is for, if it still works. This does not use it up */
        post: operations["describeLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/redeem": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Set a password with a link */
        post: operations["redeemLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Change your password */
        post: operations["changePassword"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/identities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who may sign in to your account through a provider */
        get: operations["listIdentities"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/unlink": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Unlink them, and keep your password */
        post: operations["unlinkIdentities"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The user behind the token or cookie */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Turn your news by mail on or off */
        patch: operations["changeMe"];
        trace?: never;
    };
    "/api/v1/unsubscribe": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Send a browser to the page that asks first. It changes nothing */
        get: operations["offerToUnsubscribe"];
        put?: never;
        /** Turn off news by mail with the key in a mail, as RFC 8058 has it */
        post: operations["unsubscribe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/oidc": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Send a browser to the identity provider */
        get: operations["beginOidc"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/oidc/sign-up": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** The same, with an address of your own, where the provider verifies none */
        post: operations["signUpByOidc"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/oidc/redeem": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** The same, to link your identity there to a link's account */
        post: operations["redeemLinkByOidc"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/oidc/callback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Take a browser back from it, and set the cookie */
        get: operations["finishOidc"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/organisers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A benchmark's organisers */
        get: operations["listOrganisers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/organisers/{user}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Make a user, named by id or address, an organiser */
        put: operations["addOrganiser"];
        post?: never;
        /** Undo that */
        delete: operations["removeOrganiser"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/participants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A benchmark's invited participants */
        get: operations["listParticipants"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/participants/{user}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Invite a user, named by id or address */
        put: operations["addParticipant"];
        post?: never;
        /** Undo that */
        delete: operations["removeParticipant"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Your API tokens */
        get: operations["listTokens"];
        put?: never;
        /** Create an API token */
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke one of your API tokens */
        delete: operations["revokeToken"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The users */
        get: operations["listUsers"];
        put?: never;
        /** Create an approved user with an API token */
        post: operations["createUser"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users/{user}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Erase a user, and keep their entries */
        delete: operations["eraseUser"];
        options?: never;
        head?: never;
        /** Approve, suspend or promote a user, named by id or address, or let them push programs */
        patch: operations["changeUser"];
        trace?: never;
    };
    "/api/v1/users/{user}/links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a link with which a user sets a password */
        post: operations["sendLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/viewer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who is signed in, if anyone, and their benchmarks */
        get: operations["getViewer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The benchmarks */
        get: operations["listBenchmarks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A benchmark's tasks and rules */
        get: operations["getBenchmark"];
        put?: never;
        post?: never;
        /** Purge a benchmark and all that was sent to it */
        delete: operations["purgeBenchmark"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/manifest": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What a submission is checked against: ids, sizes and declared labels */
        get: operations["getManifest"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/sample": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A generated submission that passes validation */
        get: operations["getSample"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/tool-task": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A task that runs the public questions in lm-evaluation-harness or Inspect */
        get: operations["getToolTask"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/pages/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One of the organiser's pages */
        get: operations["getPage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/downloads/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One of the organiser's public files */
        get: operations["getDownload"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/bundles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Convert a Codabench, CodaLab or EvalAI bundle into a definition and files to push */
        post: operations["convertBundle"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/bundles/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What a bundle that you sent in the last day was converted into */
        get: operations["getBundle"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/presets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Definitions to start from */
        get: operations["listPresets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/definitions/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Check a definition, and list the files that a push of it needs */
        post: operations["checkDefinition"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/definition": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The definition of the last successful push */
        get: operations["getDefinition"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/feed.atom": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A public benchmark's news and new leaders, as an Atom feed */
        get: operations["getFeed"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create or update a benchmark from its definition and gold files */
        post: operations["pushBenchmark"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/imports/{id}/confirmation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Push what a dry run of the last day checked, unless another push has come since */
        post: operations["confirmImport"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/imports/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The outcome of a push, for the benchmark's organisers */
        get: operations["getImport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/imports/{id}/program-log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What a push's programs printed on their samples, for organisers. Each look is logged */
        get: operations["getImportProgramLog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/news": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Announcements, moved deadlines, corrections and reveals */
        get: operations["listNews"];
        put?: never;
        /** Post and mail an announcement. The same words within an hour give the first one again */
        post: operations["postAnnouncement"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/news/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove an announcement */
        delete: operations["removeAnnouncement"];
        options?: never;
        head?: never;
        /** Correct an announcement, without mailing it again */
        patch: operations["correctAnnouncement"];
        trace?: never;
    };
    "/api/v1/proposals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Propose a benchmark from a labelled file */
        post: operations["createProposal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/proposals/{id}/corrections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a new proposal from the same upload, with other choices */
        post: operations["correctProposal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/proposals/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A proposal that you asked for in the last day */
        get: operations["getProposal"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/proposals/{id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A proposal's inputs, sample submission or baseline */
        get: operations["getProposalFile"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/reveals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Release a phase's sealed scores */
        post: operations["reveal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/reveals/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether a reveal is done */
        get: operations["getReveal"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The rules for teams, and the terms */
        get: operations["getRules"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change the rules. New terms must be accepted anew */
        patch: operations["changeRules"];
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/acceptances": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who accepted which terms, and when */
        get: operations["listAcceptances"];
        put?: never;
        /** Accept the terms */
        post: operations["acceptTerms"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/team": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Your team */
        get: operations["getOwnTeam"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Name your team, or give it an alias */
        patch: operations["changeOwnTeam"];
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/team/code": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a code with which others join your team */
        post: operations["createTeamCode"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/team/join": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Join a team. If you were alone, your entries come along */
        post: operations["joinTeam"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/team/leave": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Leave your team, which keeps its entries */
        post: operations["leaveTeam"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/rosters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make users, teams and invitations from a table of email, name and team */
        post: operations["importRoster"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/rosters/invitations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace the invitations of those on a roster who have not used their account */
        post: operations["reissueInvitations"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/teams": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The teams, with their real names and members */
        get: operations["listTeams"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/teams/{team}/merge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Merge a team into another */
        post: operations["mergeTeam"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/teams/{team}/extension": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Give one team extra quota or a later deadline */
        put: operations["extendTeam"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/teams/{team}/members/{user}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Take a member out of a team */
        delete: operations["removeMember"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/submissions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A submission's status and result. Until it is on the board, it needs its team's token */
        get: operations["getSubmission"];
        put?: never;
        post?: never;
        /** Purge a submission and its files */
        delete: operations["purgeSubmission"];
        options?: never;
        head?: never;
        /** Change your team's entry, or choose it as the final one. In a final ranking most changes need an organiser */
        patch: operations["changeEntry"];
        trace?: never;
    };
    "/api/v1/submissions/{id}/withdrawal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Withdraw your team's entry for good */
        post: operations["withdrawEntry"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/submissions/{id}/disqualification": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** As its organiser, take an entry off the board */
        put: operations["disqualifyEntry"];
        post?: never;
        /** Undo that */
        delete: operations["reinstateEntry"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/submissions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Your team's submissions, or as organiser everyone's */
        get: operations["listSubmissions"];
        put?: never;
        /** Submit predictions */
        post: operations["submit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/submissions/all-tracks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Submit predictions to each track whose tasks the files name */
        post: operations["submitToAllTracks"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/quota": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How many submissions your team has left, and until when */
        get: operations["getQuota"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/submissions/{id}/program-log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** As its organiser, read what the scoring program printed. Each look is logged */
        get: operations["getProgramLog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/leaderboard/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The best score over time */
        get: operations["getHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/leaderboard/costs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Scores against a declared budget */
        get: operations["getCosts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/compare": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A paired test of two submissions, as A minus B */
        get: operations["compare"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/compare/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A paired test as a table in a file */
        get: operations["exportComparison"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/leaderboard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A page of the leaderboard */
        get: operations["getLeaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/leaderboard/slices": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The slices that the leaderboard can be ranked by */
        get: operations["listSlices"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/leaderboard/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The whole leaderboard as a file, with intervals and signatures */
        get: operations["exportLeaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/overview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A page of teams against tracks */
        get: operations["getOverview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/overview/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** All teams against tracks, as a file */
        get: operations["exportOverview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/submissions/{id}/place": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** An entry's rank */
        get: operations["getPlace"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/submissions/{id}/badge.svg": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A badge with a public entry's score and rank */
        get: operations["getBadge"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/records/results.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Teams, members, times of receipt and all scores, sealed ones too */
        get: operations["exportResults"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/records/predictions.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Every submission's files */
        get: operations["exportPredictions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/table": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A paper's table of some submissions */
        get: operations["getTable"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/table/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A paper's table as a file */
        get: operations["exportTable"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The versions of a phase's test set, and how far rescoring is */
        get: operations["listVersions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/versions/{version}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What a switch to a version would change */
        get: operations["previewVersion"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/versions/{version}/switch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a version the live one */
        post: operations["switchVersion"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/leakage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The counts of the live test set's leakage audit, if they are published */
        get: operations["getPublishedLeakage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/versions/{version}/leakage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A version's leakage audit */
        get: operations["getLeakage"];
        put?: never;
        /** Audit a version for leakage, with the files that it was last pushed with */
        post: operations["auditLeakage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/versions/{version}/leakage/matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One list of a task's matches, side by side */
        get: operations["listLeakageMatches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/versions/{version}/leakage/flags.tsv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The flagged examples, as task, id and reason */
        get: operations["exportLeakageFlags"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/versions/{version}/leakage/scans": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Record what the scan of a corpus flagged */
        put: operations["recordCorpusScan"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/versions/{version}/leakage/published": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Show or hide the counts in public. A new audit or scan hides them again */
        put: operations["publishLeakage"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/versions/{version}/leakage/clean": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Derive a version that leaves the flagged examples out. Only a switch makes it live */
        post: operations["deriveCleanVersion"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/audit-log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What admins and organisers did, newest first */
        get: operations["getAuditLog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/audit-log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The same for one benchmark */
        get: operations["getBenchmarkAuditLog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the process is alive */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether database, queue and blob store answer, and a worker is alive */
        get: operations["getReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Figures for Prometheus, with the token of an admin or HOLDOUT_METRICS_TOKEN */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The webhooks */
        get: operations["listWebhooks"];
        put?: never;
        /** Add a webhook */
        post: operations["addWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove a webhook and its deliveries */
        delete: operations["removeWebhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/{id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a webhook a test, once */
        post: operations["testWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/{id}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send again all of a webhook's events that were given up */
        post: operations["resendToWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The log of mail and webhooks, newest first */
        get: operations["listDeliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/deliveries/{id}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send again a delivery that was given up */
        post: operations["resendDelivery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/benchmarks/{slug}/versions/{version}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Purge a version that is not live */
        delete: operations["purgeVersion"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/system": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The queue and the workers */
        get: operations["getSystem"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        AuthOptions: {
            /** @enum {string} */
            signUp: "open" | "approval" | "closed";
            mail: boolean;
            oidc: boolean;
        };
        ProblemDocument: {
            type: string;
            title: string;
            status: number;
            /** @description Stable, for scripts. */
            code: string;
            /** @description The cause and the fix. */
            detail: string;
            /** @description Faults in a file that was sent, or the reasons for a refusal. */
            problems?: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            /** @description With invalid-request or invalid-fields: the values that the route does not take. */
            fields?: {
                /** @description Its key, with dots between nested ones. Empty for the whole. */
                name: string;
                /** @description It continues the name: "may not be empty". */
                message: string;
            }[];
            /**
             * Format: date-time
             * @description When a spent quota or rate limit comes back; null if it never does.
             */
            resetsAt?: string | null;
            /** @description With a 5xx status: finds it in the server's log. */
            requestId?: string;
            /** @description From /ready: the state of each dependency. */
            checks?: {
                /** @enum {string} */
                database: "ok" | "down";
                /** @enum {string} */
                queue: "ok" | "down";
                /** @enum {string} */
                blobs: "ok" | "down";
                /**
                 * @description Down if none is alive, or none takes jobs. Unknown while the database is down.
                 * @enum {string}
                 */
                worker: "ok" | "down" | "unknown";
            };
        };
        Notice: {
            detail: string;
        };
        User: {
            /** Format: uuid */
            id: string;
            email: string;
            emailConfirmed: boolean;
            name: string;
            isAdmin: boolean;
            /** @description An admin may, whatever this says. */
            mayPushPrograms: boolean;
            /** @enum {string} */
            status: "pending" | "active" | "suspended" | "erased";
            /** @description They get the news of the benchmarks that they take part in. */
            newsByMail: boolean;
        };
        CreatedToken: {
            /** Format: uuid */
            id: string;
            name: string;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string | null;
            /** @description Shown only this once. */
            token: string;
        };
        Link: {
            /** @enum {string} */
            purpose: "invitation" | "confirmation" | "reset" | "provider";
            email: string;
            /** Format: date-time */
            expiresAt: string;
        };
        IdentityList: {
            identities: {
                issuer: string;
                subject: string;
                /** Format: date-time */
                createdAt: string;
            }[];
            /** @description Without one, you cannot unlink. */
            hasPassword: boolean;
        };
        Redirection: {
            /** @description At the provider. Open it in the browser that asked. */
            url: string;
        };
        OrganiserList: {
            organisers: components["schemas"]["Person"][];
        };
        Person: {
            /** Format: uuid */
            id: string;
            name: string;
            /** @description In a benchmark's lists of people, and in no log. An organiser gets those of participants only. */
            email?: string;
        };
        ParticipantList: {
            participants: components["schemas"]["Person"][];
        };
        TokenList: {
            tokens: {
                /** Format: uuid */
                id: string;
                name: string;
                /** Format: date-time */
                createdAt: string;
                /** Format: date-time */
                expiresAt: string | null;
            }[];
        };
        UserList: {
            total: number;
            users: components["schemas"]["User"][];
        };
        NewUser: {
            email: string;
            name: string;
        };
        CreatedUser: {
            /** Format: uuid */
            id: string;
            email: string;
            emailConfirmed: boolean;
            name: string;
            isAdmin: boolean;
            /** @description An admin may, whatever this says. */
            mayPushPrograms: boolean;
            /** @enum {string} */
            status: "pending" | "active" | "suspended" | "erased";
            /** @description They get the news of the benchmarks that they take part in. */
            newsByMail: boolean;
            /** @description Shown only this once. */
            token: string;
        };
        SentLink: {
            email: string;
            /** @description For you to hand over. Null if it goes by mail. */
            link: string | null;
        };
        Viewer: {
            /** @description Null for a visitor. */
            user: components["schemas"]["User"] | null;
            /** @description By a role. An admin may organise any other too. */
            organises: {
                slug: string;
                title: string;
            }[];
            takesPartIn: {
                slug: string;
                title: string;
                team: components["schemas"]["Team"];
            }[];
        };
        Team: {
            /** Format: uuid */
            id: string;
            name: string;
        };
        BenchmarkList: {
            total: number;
            benchmarks: {
                slug: string;
                title: string;
                /** @enum {string} */
                status: "draft" | "published" | "archived";
                /** @enum {string} */
                visibility: "public" | "invitation";
                /** Format: date-time */
                createdAt: string;
                /** @description Of the phase that a reader gets by default. */
                summary: {
                    phase: string;
                    /** @enum {string} */
                    state: "upcoming" | "open" | "closed";
                    /** @enum {string} */
                    feedback: "full" | "rounded" | "sealed" | "blind";
                    /** Format: date-time */
                    closes: string | null;
                    taskCount: number;
                    taskTypes: string[];
                    /** @description On the boards of all its tracks. 0 while they are sealed. */
                    entries: number;
                };
            }[];
        };
        Benchmark: {
            slug: string;
            title: string;
            /** @enum {string} */
            status: "draft" | "published" | "archived";
            /** @enum {string} */
            visibility: "public" | "invitation";
            /** Format: date-time */
            createdAt: string;
            /** @description Markdown, as the organiser wrote it. */
            description: string;
            downloads: {
                name: string;
                bytes: number;
            }[];
            /** @description Absent if there are none. */
            pages?: {
                /** @description In its address. */
                name: string;
                title: string;
                /** @description Its file's name without the folders, by which other pages link to it. */
                file: string;
            }[];
            /** @description A corpus that holds this string has taken in the public files. */
            canary: string;
            /** @description Absent if there are none. */
            fields?: components["schemas"]["Field"][];
            phases: {
                name: string;
                /** @enum {string} */
                feedback: "full" | "rounded" | "sealed" | "blind";
                policy: components["schemas"]["Policy"];
                quota: {
                    perDay?: number;
                    perMonth?: number;
                    total?: number;
                };
                /** @enum {string} */
                state: "upcoming" | "open" | "closed";
                /** Format: date-time */
                opens: string | null;
                /** Format: date-time */
                closes: string | null;
                /**
                 * Format: date
                 * @description The day when the test inputs became public, or else when the phase opened.
                 */
                inputsPublished: string;
                /**
                 * @description The entry that counts if a team chose none.
                 * @enum {string}
                 */
                final: "last" | "best";
                reveal: {
                    /** Format: date-time */
                    at: string | null;
                    /**
                     * @description The schedule: each period ends with a reveal of its final entries.
                     * @enum {string|null}
                     */
                    every: "month" | "week" | null;
                    /**
                     * Format: date-time
                     * @description When the clock will next reveal: `at` or the end of the period, or a later deadline or extension.
                     */
                    due: string | null;
                    /** @enum {string} */
                    entries: "final" | "all";
                    /** @description How many there have been. */
                    count: number;
                    /** @description Those that the board can be read as of, oldest first. */
                    past: components["schemas"]["PastReveal"][];
                };
                /** @description Its ranking is final, and only an organiser can change it. */
                record: boolean;
                /** @description It was closed and revealed, so a new entry would not rank. */
                late: boolean;
                /** @description Its scores are not shown while another phase seals the same labels. */
                withheld: boolean;
                /** @description Of the test set. */
                version: number;
                seeds: number;
                ceiling: number | null;
                tasks: {
                    name: string;
                    type: string;
                    size: number;
                    weight: number;
                    countsAs?: string;
                    /** @description A submission may leave the task out. */
                    optional: boolean;
                    /** @description Other names of the task, in paths. */
                    aliases: string[];
                    /** @description File names that mean this task. */
                    files: string[];
                    /** @description The columns of a file of predictions, each by its header name or its position from 0. Tasks that list the same name in `files` read their own columns of that file. */
                    predictions?: {
                        /** @description The example's id. In retrieval, the query's. */
                        id?: string | number;
                        /** @description In word similarity, the first word. */
                        word1?: string | number;
                        /** @description In word similarity, the second word. */
                        word2?: string | number;
                        /** @description In retrieval, the document's id. */
                        document?: string | number;
                        /** @description The prediction. */
                        label?: string | number;
                        /** @description In language modelling, the number of tokens. */
                        tokens?: string | number;
                        /** @description Whether a file starts with a header. If absent, it may or may not. */
                        header?: boolean;
                    };
                    /** @description What `predictions` says, as a sentence. */
                    format?: string;
                    labels?: string[];
                    /**
                     * @description The predictions of this kind of task cannot be verified.
                     * @enum {boolean}
                     */
                    selfReported?: true;
                    /**
                     * @description A task has a metric in its own units, such as RMSE or a program's, so not all scores are points.
                     * @enum {boolean}
                     */
                    ownUnits?: true;
                    /**
                     * @description The log of an evaluation tool can be submitted.
                     * @enum {boolean}
                     */
                    readsLogs?: true;
                    /** @description The organiser's own program scores this task. */
                    program?: {
                        /**
                         * @description A `codabench` program gets a folder of files, and an `evalai` one a single file.
                         * @enum {string}
                         */
                        convention: "codabench" | "evalai";
                        environment?: string;
                        /** @description The container image that the program was written for. */
                        image?: string;
                        /** @description Under full feedback, a team reads why its file was refused. */
                        showErrors: boolean;
                    };
                    /** @description A program's predictions have a row for each example. Without this key its scores have no interval, and the size of the task is unknown and given as 0. */
                    rows?: {
                        /** @description The predictions' column of ids: its name, or its position from 0. */
                        id: string | number;
                    };
                    /** @description The names of the columns that slice the task. */
                    slices?: string[];
                    /** @description One of `slices`: the task's score is the plain mean of that column's slices. */
                    averageOver?: string;
                    metrics: {
                        name: string;
                        id: string;
                        /** @description Whether it is part of the task's score. */
                        averaged: boolean;
                        /** @enum {string} */
                        direction: "higher" | "lower";
                        signature: string;
                        /** @description The lowest and highest score of a program's metric, if it declares them. */
                        range?: number[];
                        /** @description Those to show of a program's metric, if it declares them. */
                        decimals?: number;
                    }[];
                }[];
                tracks: {
                    name: string;
                    tasks: string[];
                }[];
            }[];
            /** @description For organisers: where it does not run as its definition reads. */
            warnings?: {
                code: string;
                message: string;
            }[];
            boards: {
                phase: string;
                track: string;
                resolution: components["schemas"]["Resolution"] | null;
            }[];
        };
        /** @description What the organiser asks of each submission. */
        Field: {
            name: string;
            title: string;
            /** @enum {string} */
            type: "text" | "choice" | "yes-no";
            /** @description Empty for text. */
            choices: string[];
            required: boolean;
            /** @description Otherwise only the team and organisers see the answers. */
            onBoard: boolean;
        };
        /** @description What `feedback` means, so that a client need not know. */
        Policy: {
            /** @description The scores that are shown at once. Null if none are. */
            live: {
                /**
                 * @description The rows behind the numbers.
                 * @enum {string}
                 */
                basis: "all" | "public" | "private";
                /** @description Of points. Other scores keep as many significant digits. */
                decimals: number | null;
                detailed: boolean;
            } | null;
            /** @description The scores that a reveal shows. Null if the phase seals none. */
            revealed: {
                /**
                 * @description The rows behind the numbers.
                 * @enum {string}
                 */
                basis: "all" | "public" | "private";
                /** @description Of points. Other scores keep as many significant digits. */
                decimals: number | null;
                detailed: boolean;
            } | null;
        };
        PastReveal: {
            /** @description From 1. It is the `reveal` that reads the board as of this one. */
            number: number;
            /**
             * Format: date-time
             * @description It took the entries received up to this time.
             */
            at: string;
        };
        Resolution: {
            /** @description The first and fifth teams are not distinguishable. Null below five teams, or if either has no interval. */
            topUnresolved: boolean | null;
            /** @description The leader's interval reaches the ceiling. */
            nearCeiling: boolean | null;
            /** @description Both of those. */
            saturated: boolean | null;
            /** @description The smallest gap between leaders that a paired test finds. Null below two teams. */
            detectableGap: number | null;
        };
        Manifest: {
            phase: string;
            version: number;
            seeds: number;
            tasks: ({
                name: string;
                type: string;
                size: number;
                /** @description Null where they are the positions from 0. */
                ids: string[] | null;
            } & {
                [key: string]: unknown;
            })[];
        };
        Page: {
            /** @description In its address. */
            name: string;
            title: string;
            /** @description Its file's name without the folders, by which other pages link to it. */
            file: string;
            /** @description Markdown, as the organiser wrote it. */
            text: string;
        };
        Bundle: {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            status: "queued" | "running" | "converted" | "rejected" | "failed";
            /** @description The text of benchmark.yaml, once converted. */
            definition: string | null;
            /** @description To be set in the benchmark's rules after the push. */
            terms: string | null;
            /** @description Why it was rejected, or what must be mended in the definition. */
            problems: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            /** @description All that was not carried over as it was. */
            warnings: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
        };
        PresetList: {
            presets: {
                id: string;
                title: string;
                /** @description The text of benchmark.yaml. */
                definition: string;
            }[];
            /** @description A definition to start from that uses no preset. */
            blank: string;
            policies: {
                /** @enum {string} */
                feedback: "full" | "rounded" | "sealed" | "blind";
                /** @description It takes `reveal`. */
                seals: boolean;
                /** @description It takes `reveal.every`. */
                isSplit: boolean;
            }[];
        };
        DefinitionSource: {
            /** @description The text of benchmark.yaml. */
            definition: string;
            /** @description In a reply: what a push of an edited text gives as `basedOn`. */
            revision?: number;
        };
        DefinitionCheck: {
            slug: string;
            title: string;
            files: {
                /** @description The file name to send it under. */
                path: string;
                /**
                 * @description A `program` file is a scoring program or its sample. Only a leakage audit reads an `audit` file.
                 * @enum {string}
                 */
                role: "gold" | "download" | "page" | "program" | "audit";
                /** @description Every use that the definition makes of it. */
                uses: ("gold" | "leave-out" | "download" | "page" | "program" | "sample" | "train" | "validation" | "inputs")[];
                /** @description A push with `keepFiles` may leave it out. For organisers. */
                held: boolean;
                /** @description A push with the same `bundle` may leave it out. */
                bundled: boolean;
            }[];
        };
        Import: {
            /** Format: uuid */
            id: string;
            slug: string;
            /**
             * @description `valid` is the end of a dry run that would succeed.
             * @enum {string}
             */
            status: "queued" | "running" | "imported" | "valid" | "rejected" | "failed";
            /** @description The benchmark's, after the push. For a dry run, the one that it was judged against. */
            revision: number | null;
            /** @description All that the push changes, or would. Those beyond a plain `change` are among `warnings` too. */
            changes: {
                code: string;
                message: string;
                /** @enum {string} */
                severity: "change" | "warning" | "irreversible";
            }[];
            problems: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            warnings: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            /** @description A program printed something, or failed, when it was tried on its sample. */
            hasProgramLog: boolean;
            /** @description Each phase's test set, once imported. */
            versions: {
                phase: string;
                version: number;
                isNew: boolean;
                isLive: boolean;
            }[];
        };
        ProgramLog: {
            /** @description Empty if no program printed anything. */
            runs: {
                task: string;
                seed: string;
                /** @description Which rows the program was given, in words. */
                rows: string;
                /** @description Null if the program was killed. */
                exitCode: number | null;
                /** @description The limit that ended the run. */
                exceeded?: {
                    /** @enum {string} */
                    limit: "time" | "memory" | "processes" | "disk" | "output";
                    value: string;
                };
                stdout: string;
                stderr: string;
                /** @description Why the run gave no score. Absent if it gave one. */
                error?: string;
                /** @description With `showErrors`, why this run refused the submission. The team may read it under full feedback. */
                message?: string;
            }[];
        };
        NewsList: {
            total: number;
            /** @description The newest first. */
            news: components["schemas"]["NewsItem"][];
        };
        NewsItem: {
            /** Format: uuid */
            id: string;
            /**
             * @description All but an `announcement` post by themselves.
             * @enum {string}
             */
            type: "announcement" | "deadline.moved" | "version.switched" | "phase.revealed";
            /** Format: date-time */
            at: string;
            /** Format: date-time */
            editedAt: string | null;
            phase: string | null;
            /** @description Plain text. */
            title: string;
            /** @description Plain text, but an announcement's is Markdown. */
            text: string;
        };
        Announcement: {
            title: string;
            /** @description Markdown. */
            text: string;
        };
        PostedAnnouncement: {
            /** Format: uuid */
            id: string;
            /**
             * @description All but an `announcement` post by themselves.
             * @enum {string}
             */
            type: "announcement" | "deadline.moved" | "version.switched" | "phase.revealed";
            /** Format: date-time */
            at: string;
            /** Format: date-time */
            editedAt: string | null;
            phase: string | null;
            /** @description Plain text. */
            title: string;
            /** @description Plain text, but an announcement's is Markdown. */
            text: string;
            /** @description How many get it by mail. Null if the site sends none. */
            recipients: number | null;
        };
        Proposal: {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            status: "queued" | "running" | "proposed" | "rejected" | "failed";
            /** @description The text of benchmark.yaml, once there is no problem and `classes` are confirmed. */
            definition: string | null;
            report: components["schemas"]["ProposalReport"] | null;
            /** @description The code `choose-label` asks for the choice `label`, and so on. */
            problems: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            warnings: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
        };
        ProposalReport: {
            /** @description What was given, and what was proposed for the rest. */
            choices: components["schemas"]["ProposalChoices"];
            rows: number;
            columns: {
                name: string;
                /** @enum {string} */
                role: "id" | "text" | "label" | "hidden";
                distinct: number;
                /** @description A few values, sorted. None of the labels. */
                examples: string[];
                /** @description How it would give the label away. */
                note: string | null;
            }[];
            classes: {
                name: string;
                rows: number;
                /** @description It may mean "no label". Leave it out of `classes`, and its rows are not scored. */
                isDoubtful?: boolean;
            }[];
            /** @description Those that this kind of file can have. */
            types: ("classification" | "multi-label" | "regression" | "multiple-choice" | "short-answer" | "extractive-qa" | "sequence-labelling" | "dependency-parsing" | "generation")[];
            /** @description Those that fit the type. */
            metrics: string[];
            /** @description Those whose files are all in the upload. */
            presets: string[];
            files: {
                path: string;
                /** @enum {string} */
                role: "gold" | "inputs" | "sample" | "baseline";
                bytes: number;
                /** @description Its first lines. Never of the gold. */
                preview: string | null;
            }[];
            baselineName: string | null;
        };
        ProposalChoices: {
            slug?: string;
            title?: string;
            description?: string;
            /** @enum {string} */
            status?: "draft" | "published";
            /** @description Takes the upload for a known data set's files. */
            preset?: string;
            /** @description Whether the first row names the columns. */
            header?: boolean;
            /** @description The column of ids, or null to number the rows. */
            id?: string | null;
            /** @description The columns that participants get. No other is published. */
            text?: string[];
            /** @description The column of labels. A multi-label task may have one for each. */
            label?: string[];
            /** @enum {string} */
            type?: "classification" | "multi-label" | "regression" | "multiple-choice" | "short-answer" | "extractive-qa" | "sequence-labelling" | "dependency-parsing" | "generation";
            /** @description They become public. To send them is to confirm them. */
            classes?: string[];
            /** @description The class that `f1`, `precision` and `recall` score. */
            positive?: string;
            metric?: string;
            /** @description Gives the rows new ids, in a secret order. */
            shuffle?: boolean;
            /** @enum {string} */
            feedback?: "full" | "rounded" | "sealed" | "blind";
            /** @description An instant with a zone, such as 2027-03-01T00:00:00Z. */
            opens?: string;
            closes?: string;
            /** @description Scored submissions for each team. An empty object is no quota. */
            quota?: {
                perDay?: number;
                perMonth?: number;
                total?: number;
            };
            seeds?: number;
            /** @description Also writes the predictions of a trivial system. */
            baseline?: boolean;
        };
        Reveal: {
            /** Format: uuid */
            id: string;
            phase: string;
            /** @enum {string} */
            entries: "final" | "all";
            /** @enum {string} */
            status: "queued" | "running" | "revealed" | "rejected" | "failed";
            problems: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            warnings: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
        };
        Rules: {
            /** @enum {string} */
            status: "draft" | "published" | "archived";
            /** @enum {string} */
            visibility: "public" | "invitation";
            maxTeamSize: number | null;
            teamsLocked: boolean;
            terms: {
                text: string;
                version: string;
                /**
                 * Format: date-time
                 * @description By the caller.
                 */
                acceptedAt: string | null;
            } | null;
            /** @description What the action also did, or did not do. Absent if there is nothing to tell. */
            warnings?: {
                code: string;
                message: string;
            }[];
        };
        AcceptanceList: {
            total: number;
            acceptances: {
                user: components["schemas"]["Person"];
                version: string;
                /** Format: date-time */
                at: string;
            }[];
        };
        OwnTeam: {
            /** @description Null until you submit, name one or join one. */
            team: components["schemas"]["TeamDetails"] | null;
            /** @description What the action also did, or did not do. Absent if there is nothing to tell. */
            warnings?: {
                code: string;
                message: string;
            }[];
        };
        TeamDetails: {
            /** Format: uuid */
            id: string;
            name: string;
            alias: string | null;
            members: components["schemas"]["Person"][];
            /** @description Extra quota and extensions. Absent if it has none. */
            grants?: {
                phase: string;
                extraQuota: number;
                /** Format: date-time */
                closes: string | null;
            }[];
            /** @description A board's `teamReveals`, with anonymous entries too. Absent if no board counts any. */
            reveals?: {
                phase: string;
                count: number;
            }[];
            /** @description What the action also did, or did not do. Absent if there is nothing to tell. */
            warnings?: {
                code: string;
                message: string;
            }[];
        };
        TeamCode: {
            /** @description Shown only this once. */
            code: string;
            /** Format: date-time */
            expiresAt: string;
        };
        RosterResult: {
            rows: number;
            usersCreated: number;
            teamsCreated: number;
            /** @description Put in a team, having been in none. */
            membersPlaced: number;
            /** @description Moved from one team to another. */
            membersTransferred: number;
            /** @description The sum of those two. */
            membersMoved: number;
            invitations: components["schemas"]["Invitation"][];
        };
        Invitation: {
            email: string;
            /** @description For you to hand over. Null if it goes by mail. */
            link: string | null;
            name: string;
        };
        ReissuedInvitations: {
            invitations: components["schemas"]["Invitation"][];
            skipped: {
                email: string;
                /** @enum {string} */
                reason: "in-use" | "no-account" | "not-active" | "admin-or-organiser";
            }[];
        };
        TeamList: {
            total: number;
            teams: components["schemas"]["TeamDetails"][];
        };
        Extension: {
            phase: string;
            extraQuota: number;
            /** Format: date-time */
            closes: string | null;
            /** @description What the action also did, or did not do. Absent if there is nothing to tell. */
            warnings?: {
                code: string;
                message: string;
            }[];
        };
        Submission: {
            /** Format: uuid */
            id: string;
            name: string;
            /** @enum {string} */
            status: "queued" | "running" | "scored" | "rejected" | "failed" | "cancelled" | "valid";
            /** @description While it is queued. 1 is the next to be scored. */
            queuePosition?: number;
            benchmark: string;
            phase: string;
            track: string;
            team: components["schemas"]["Team"];
            /** @description The team's name as the public sees it on this entry. Cite this. */
            shownAs: string;
            description: string;
            private: boolean;
            anonymous: boolean;
            baseline: boolean;
            /** @description Its team chose it. For the team and organisers. */
            final?: boolean;
            /** @description A reveal would take it, chosen or not. For the team and organisers, where scores are sealed. It is false for all if that would tell which is best. */
            counts?: boolean;
            /** @description You sent it, and have since left its team. You see the team as the public does. */
            formerTeam?: boolean;
            /** @description It came after the closed phase was revealed, and is on no board. */
            late: boolean;
            /** @description Its declared training cut-off is after the test inputs were published. */
            trainedAfterInputs: boolean;
            withdrawn: boolean;
            /** @description The reason. */
            disqualified: string | null;
            /** @description Other teams' submissions that share a run's predictions. For organisers. */
            sameAs?: string[];
            /** @description The tasks in which it is perfect or nearly so, by the scores in `result`. For organisers. */
            nearlyPerfect?: {
                task: string;
                median: number;
                message: string;
            }[];
            /** @description The organiser's program printed something. For organisers. */
            hasProgramLog?: boolean;
            declared: components["schemas"]["Declared"];
            /** @description Its answers to the organiser's fields, by name. The public gets those that are on the board, and no free text of an anonymous entry. */
            fields?: {
                [key: string]: string;
            };
            /** Format: date-time */
            receivedAt: string;
            problems: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            warnings: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            /** @description Which file and column were read as which task and seed. For the team and organisers. */
            files?: {
                file: string;
                task: string;
                seed: string;
                /** @description The column that was read, if the file has columns. */
                column?: string | number;
            }[];
            /** @description Files that were not read. For the team and organisers. */
            ignored?: string[];
            /** @description Null unless it is scored and the policy shows it. */
            result: components["schemas"]["Result"] | null;
        };
        /** @description What the team says of its entry. Nothing checks it. */
        Declared: {
            parameters?: number;
            pretrainingTokens?: number;
            steps?: number;
            flops?: number;
            trainingCutoff?: string;
            paperUrl?: string;
            codeUrl?: string;
            preprocessingOnTrainOnly?: boolean;
            testSetGuidedChoices?: boolean;
        };
        /** @description A feedback policy leaves out what it withholds. */
        Result: {
            /** @description Of the test set. */
            version: number;
            /**
             * @description The rows behind the numbers.
             * @enum {string}
             */
            basis: "all" | "public" | "private";
            /**
             * @description A task has a metric in its own units, such as RMSE or a program's, so not all scores are points.
             * @enum {boolean}
             */
            ownUnits?: true;
            precision: components["schemas"]["Precision"];
            score: {
                median: number;
                mean: number;
                /** @description The sample standard deviation; null with one seed. */
                sd?: number | null;
                /** @description Each run's score. */
                seeds?: number[];
                /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. If both are, there is no interval. */
                interval: (number)[];
                /** @description The 95% interval of the mean. */
                meanInterval: (number)[];
                /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                seedVarianceIncluded: boolean;
                /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                intervalUnreliable?: {
                    /** @description Stable, for scripts. Later releases may add reasons. */
                    reason: string;
                    /** @description A fixed sentence for the reason. It names no label or count. */
                    message: string;
                };
            };
            tasks: {
                [key: string]: {
                    score: {
                        median: number;
                        mean: number;
                        /** @description The sample standard deviation; null with one seed. */
                        sd?: number | null;
                        /** @description Each run's score. */
                        seeds?: number[];
                        /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. If both are, there is no interval. */
                        interval: (number)[];
                        /** @description The 95% interval of the mean. */
                        meanInterval: (number)[];
                        /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                        seedVarianceIncluded: boolean;
                        /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                        intervalUnreliable?: {
                            /** @description Stable, for scripts. Later releases may add reasons. */
                            reason: string;
                            /** @description A fixed sentence for the reason. It names no label or count. */
                            message: string;
                        };
                    };
                    metrics: {
                        [key: string]: {
                            median: number | null;
                            mean: number | null;
                            /** @description The sample standard deviation; null with one seed. */
                            sd?: number | null;
                            seeds?: (number | null)[];
                            interval: (number)[] | null;
                            meanInterval: (number)[] | null;
                            /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                            seedVarianceIncluded: boolean;
                            /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                            intervalUnreliable?: {
                                /** @description Stable, for scripts. Later releases may add reasons. */
                                reason: string;
                                /** @description A fixed sentence for the reason. It names no label or count. */
                                message: string;
                            };
                            signature: string;
                        };
                    };
                    /**
                     * @description The predictions of this kind of task cannot be verified.
                     * @enum {boolean}
                     */
                    selfReported?: true;
                    /** @description Tables that explain the score, in points or counts, as means over the seeds. */
                    breakdown?: {
                        /** @description Stable, for scripts. */
                        id: string;
                        title: string;
                        columns: string[];
                        rows: {
                            name: string;
                            values: (number | null)[];
                        }[];
                    }[];
                    /** @description The task's score on the rows with each value of each of its slice columns. */
                    slices?: {
                        [key: string]: {
                            [key: string]: {
                                /** @description Null if a metric is undefined on these rows in some run, or a program failed on them. */
                                score: {
                                    median: number;
                                    mean: number;
                                    /** @description The sample standard deviation; null with one seed. */
                                    sd: number | null;
                                    /** @description Each run's score. */
                                    seeds: number[];
                                    /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. If both are, there is no interval. */
                                    interval: (number)[];
                                    /** @description The 95% interval of the mean. */
                                    meanInterval: (number)[];
                                    /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                                    seedVarianceIncluded: boolean;
                                    /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                                    intervalUnreliable?: {
                                        /** @description Stable, for scripts. Later releases may add reasons. */
                                        reason: string;
                                        /** @description A fixed sentence for the reason. It names no label or count. */
                                        message: string;
                                    };
                                } | null;
                                /** @description How many rows were scored. */
                                examples: number;
                            };
                        };
                    };
                };
            };
        };
        /** @description The digits to show of the overall score, and of each task's score and metrics. */
        Precision: {
            decimals: number;
            /** @description For a score of unknown scale: add decimals until it has this many significant digits. */
            significant?: number;
            /** @description How the feedback policy rounded these scores, if it did. Show no further digit. */
            rounding: {
                /** @description Scores were rounded to this many, unless `significant` is set. */
                decimals: number;
                /** @description They kept this many significant digits instead, and one more from 100 up. */
                significant?: number;
            } | null;
            tasks: {
                [key: string]: {
                    decimals: number;
                    /** @description For a score of unknown scale: add decimals until it has this many significant digits. */
                    significant?: number;
                    metrics: {
                        [key: string]: {
                            decimals: number;
                            /** @description For a score of unknown scale: add decimals until it has this many significant digits. */
                            significant?: number;
                        };
                    };
                };
            };
        };
        TrackSubmissions: {
            /** @description One for each track that took the upload. */
            submissions: components["schemas"]["Submission"][];
            /** @description The tracks that have files, but take no submission now. */
            refused: {
                /** @description Stable, for scripts. */
                code: string;
                /** @description The cause and the fix. */
                detail: string;
                /**
                 * Format: date-time
                 * @description When a spent quota or rate limit comes back; null if it never does.
                 */
                resetsAt?: string | null;
                track: string;
            }[];
            /** @description The files that went to no track. */
            ignored: string[];
        };
        SubmissionList: {
            total: number;
            submissions: components["schemas"]["Submission"][];
        };
        QuotaLeft: {
            phase: string;
            track: string;
            /**
             * @description For your team. An archived benchmark is closed.
             * @enum {string}
             */
            state: "upcoming" | "open" | "closed";
            /**
             * Format: date-time
             * @description With your team's extension.
             */
            closes: string | null;
            /** @description A submission now would be marked late, and would not rank. */
            late: boolean;
            /** @description The least that any period has left. Null without a limit. */
            left: number | null;
            periods: {
                /** @enum {string} */
                period: "perDay" | "perMonth" | "total";
                allowed: number;
                used: number;
                /** Format: date-time */
                resetsAt: string | null;
            }[];
        };
        History: {
            /**
             * @description Which scores are better.
             * @enum {string}
             */
            direction: "higher" | "lower";
            /** @description In order of receipt, each entry that beat all earlier ones. */
            records: {
                /** Format: uuid */
                submissionId: string;
                name: string;
                team: components["schemas"]["Team"];
                median: number;
                /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. If both are, there is no interval. */
                interval: (number)[];
                /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                intervalUnreliable?: {
                    /** @description Stable, for scripts. Later releases may add reasons. */
                    reason: string;
                    /** @description A fixed sentence for the reason. It names no label or count. */
                    message: string;
                };
                /** Format: date-time */
                receivedAt: string;
            }[];
        };
        Costs: {
            /**
             * @description Which scores are better.
             * @enum {string}
             */
            direction: "higher" | "lower";
            /** @description Of the entries that declare this budget. */
            total: number;
            /** @description Best first: the whole frontier, and the best others up to 500 in all. */
            points: {
                /** Format: uuid */
                submissionId: string;
                name: string;
                team: components["schemas"]["Team"];
                median: number;
                /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. If both are, there is no interval. */
                interval: (number)[];
                /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                intervalUnreliable?: {
                    /** @description Stable, for scripts. Later releases may add reasons. */
                    reason: string;
                    /** @description A fixed sentence for the reason. It names no label or count. */
                    message: string;
                };
                cost: number;
                onFrontier: boolean;
            }[];
        };
        Comparison: {
            a: {
                /** Format: uuid */
                id: string;
                name: string;
                /** @description The team's name, as the public sees it. */
                team: string;
                /** @description It came after the closed phase was revealed, and is on no board. */
                late: boolean;
                /** @description Its declared training cut-off is after the test inputs were published. */
                trainedAfterInputs: boolean;
            };
            b: {
                /** Format: uuid */
                id: string;
                name: string;
                /** @description The team's name, as the public sees it. */
                team: string;
                /** @description It came after the closed phase was revealed, and is on no board. */
                late: boolean;
                /** @description Its declared training cut-off is after the test inputs were published. */
                trainedAfterInputs: boolean;
            };
            /** @enum {string} */
            statistic: "median" | "mean";
            /** @description Of the test set. */
            version: number;
            /**
             * @description The rows behind the numbers.
             * @enum {string}
             */
            basis: "all" | "public" | "private";
            /**
             * @description A task has a metric in its own units, such as RMSE or a program's, so not all scores are points.
             * @enum {boolean}
             */
            ownUnits?: true;
            precision: components["schemas"]["Precision"];
            /** @description A minus B. */
            difference: number;
            /** @description The 95% interval of the difference. If both ends are the largest double, an entry has no interval and no test was made: `p` and `significant` then mean nothing. */
            interval: (number)[];
            /** @description Two-sided. */
            p: number;
            /** @description At 0.05. If false, the two are not distinguishable. */
            significant: boolean;
            /** @description False if either entry has only one run. */
            seedVarianceIncluded: boolean;
            /** @description Present if either entry's own interval is unreliable. Slices' tests never have it. */
            intervalUnreliable?: {
                /** @description Stable, for scripts. Later releases may add reasons. */
                reason: string;
                /** @description A fixed sentence for the reason. It names no label or count. */
                message: string;
            };
            /** @description The tasks that both have. `p` and `significant` are corrected across them by Holm's method; `interval` is not. */
            tasks: {
                [key: string]: {
                    /** @description A minus B. */
                    difference: number;
                    /** @description The 95% interval of the difference. If both ends are the largest double, an entry has no interval and no test was made: `p` and `significant` then mean nothing. */
                    interval: (number)[];
                    /** @description Two-sided. */
                    p: number;
                    /** @description At 0.05. If false, the two are not distinguishable. */
                    significant: boolean;
                    /** @description False if either entry has only one run. */
                    seedVarianceIncluded: boolean;
                    /** @description Present if either entry's own interval is unreliable. Slices' tests never have it. */
                    intervalUnreliable?: {
                        /** @description Stable, for scripts. Later releases may add reasons. */
                        reason: string;
                        /** @description A fixed sentence for the reason. It names no label or count. */
                        message: string;
                    };
                };
            };
            /** @description The slices that both have, by task, column and value. `p` and `significant` are corrected across all of them by Holm's method, apart from the tasks. */
            slices?: {
                [key: string]: {
                    [key: string]: {
                        [key: string]: {
                            /** @description A minus B. */
                            difference: number;
                            /** @description The 95% interval of the difference. If both ends are the largest double, an entry has no interval and no test was made: `p` and `significant` then mean nothing. */
                            interval: (number)[];
                            /** @description Two-sided. */
                            p: number;
                            /** @description At 0.05. If false, the two are not distinguishable. */
                            significant: boolean;
                            /** @description False if either entry has only one run. */
                            seedVarianceIncluded: boolean;
                            /** @description Present if either entry's own interval is unreliable. Slices' tests never have it. */
                            intervalUnreliable?: {
                                /** @description Stable, for scripts. Later releases may add reasons. */
                                reason: string;
                                /** @description A fixed sentence for the reason. It names no label or count. */
                                message: string;
                            };
                        };
                    };
                };
            };
            /** @description The tests of `slices` in order: significant gaps first, and then the largest. */
            sliceGaps?: {
                /** @description A minus B. */
                difference: number;
                /** @description The 95% interval of the difference. If both ends are the largest double, an entry has no interval and no test was made: `p` and `significant` then mean nothing. */
                interval: (number)[];
                /** @description Two-sided. */
                p: number;
                /** @description At 0.05. If false, the two are not distinguishable. */
                significant: boolean;
                /** @description False if either entry has only one run. */
                seedVarianceIncluded: boolean;
                /** @description Present if either entry's own interval is unreliable. Slices' tests never have it. */
                intervalUnreliable?: {
                    /** @description Stable, for scripts. Later releases may add reasons. */
                    reason: string;
                    /** @description A fixed sentence for the reason. It names no label or count. */
                    message: string;
                };
                task: string;
                column: string;
                value: string;
            }[];
        };
        Leaderboard: {
            phase: string;
            track: string;
            /** @description Of the test set. */
            version: number;
            /**
             * @description The rows behind the numbers.
             * @enum {string}
             */
            basis: "all" | "public" | "private";
            /**
             * @description A task has a metric in its own units, such as RMSE or a program's, so not all scores are points.
             * @enum {boolean}
             */
            ownUnits?: true;
            precision: components["schemas"]["Precision"];
            /** @description The scores are of the public part, and a reveal may reorder them. */
            provisional: boolean;
            /** @description Nothing is shown until a reveal. */
            sealed: boolean;
            /** @description It is `sealed` because another phase seals the same labels. */
            withheld: boolean;
            /**
             * @description An organiser's look at sealed scores, of entries final or not.
             * @enum {boolean}
             */
            unsealed?: true;
            /**
             * @description An organiser's look at exact scores. The ranks still go by the rounded ones.
             * @enum {boolean}
             */
            unrounded?: true;
            /** @description Absent if the phase seals no score. */
            reveals?: {
                /** @description How many there have been. */
                count: number;
                /**
                 * @description The schedule: each period ends with a reveal of its final entries.
                 * @enum {string|null}
                 */
                every: "month" | "week" | null;
                /**
                 * Format: date-time
                 * @description When the clock will next reveal.
                 */
                next: string | null;
                /** @description The one that `reveal` asked for. */
                asOf: components["schemas"]["PastReveal"] | null;
            };
            /**
             * Format: date
             * @description The day when the test inputs became public, or else when the phase opened.
             */
            inputsPublished: string;
            sort: string;
            /** @description The slice that `sort` names. */
            slice?: components["schemas"]["Slice"];
            /**
             * @description Which scores are better.
             * @enum {string}
             */
            direction: "higher" | "lower";
            /** @description The scores that its table shows: the overall median and mean, then the tasks or a lone task's other metrics. */
            columns: components["schemas"]["ScoreColumn"][];
            /** @description A sentence on which entries these are, unless they are those of the default view. */
            filter?: string;
            /** @description Of the score that `sort` names. Only the overall median has the three verdicts. */
            resolution: components["schemas"]["Resolution"] | null;
            /** @description Those on the board. Absent if there are none. */
            fields?: components["schemas"]["Field"][];
            /** @description Of the entries that match `search`, `only` and `field`. */
            total: number;
            entries: components["schemas"]["Entry"][];
        };
        Slice: {
            /** @description The `sort` that ranks by it. */
            sort: string;
            task: string;
            column: string;
            value: string;
            examples: number;
        };
        ScoreColumn: {
            title: string;
            /** @description The metric behind it. Empty if the title is one, or it has many. */
            measure: string;
            /** @enum {string} */
            statistic: "median" | "mean";
            /**
             * @description Which scores are better.
             * @enum {string}
             */
            direction: "higher" | "lower";
            /** @description Absent for the overall score. */
            task?: string;
            /** @description Absent for the task's own score. */
            metric?: string;
        };
        Entry: {
            rank: number;
            /** @description The best and worst rank that luck allows. Null if it has no interval, or its seeds were all one run. */
            rankRange: number[] | null;
            /** Format: uuid */
            submissionId: string;
            name: string;
            team: components["schemas"]["Team"];
            baseline: boolean;
            /** @description The team's scored submissions here, private ones too, but not anonymous or late ones. Null where the team is not shown. */
            teamSubmissions: number | null;
            /** @description The phase's reveals that gave the team or its members a new score, not counting anonymous entries. Null where the team is not shown. */
            teamReveals: number | null;
            /** Format: date-time */
            receivedAt: string;
            declared: components["schemas"]["Declared"];
            /** @description Its answers to the organiser's fields, by name. The public gets those that are on the board, and no free text of an anonymous entry. */
            fields?: {
                [key: string]: string;
            };
            /** @description Its declared training cut-off is later than `inputsPublished`. */
            trainedAfterInputs: boolean;
            score: {
                median: number;
                mean: number;
                /** @description The sample standard deviation; null with one seed. */
                sd?: number | null;
                /** @description Each run's score. */
                seeds?: number[];
                /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. If both are, there is no interval. */
                interval: (number)[];
                /** @description The 95% interval of the mean. */
                meanInterval: (number)[];
                /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                seedVarianceIncluded: boolean;
                /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                intervalUnreliable?: {
                    /** @description Stable, for scripts. Later releases may add reasons. */
                    reason: string;
                    /** @description A fixed sentence for the reason. It names no label or count. */
                    message: string;
                };
            };
            /** @description On the slice that the board is ranked by. */
            sliceScore?: {
                median: number;
                mean: number;
                /** @description The sample standard deviation; null with one seed. */
                sd?: number | null;
                /** @description Each run's score. */
                seeds?: number[];
                /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. If both are, there is no interval. */
                interval: (number)[];
                /** @description The 95% interval of the mean. */
                meanInterval: (number)[];
                /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                seedVarianceIncluded: boolean;
                /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                intervalUnreliable?: {
                    /** @description Stable, for scripts. Later releases may add reasons. */
                    reason: string;
                    /** @description A fixed sentence for the reason. It names no label or count. */
                    message: string;
                };
            };
            tasks: {
                [key: string]: {
                    score: {
                        median: number;
                        mean: number;
                        /** @description The sample standard deviation; null with one seed. */
                        sd?: number | null;
                        /** @description Each run's score. */
                        seeds?: number[];
                        /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. If both are, there is no interval. */
                        interval: (number)[];
                        /** @description The 95% interval of the mean. */
                        meanInterval: (number)[];
                        /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                        seedVarianceIncluded: boolean;
                        /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                        intervalUnreliable?: {
                            /** @description Stable, for scripts. Later releases may add reasons. */
                            reason: string;
                            /** @description A fixed sentence for the reason. It names no label or count. */
                            message: string;
                        };
                    };
                    metrics: {
                        [key: string]: {
                            median: number | null;
                            mean: number | null;
                            /** @description The sample standard deviation; null with one seed. */
                            sd?: number | null;
                            seeds?: (number | null)[];
                            interval: (number)[] | null;
                            meanInterval: (number)[] | null;
                            /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                            seedVarianceIncluded: boolean;
                            /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                            intervalUnreliable?: {
                                /** @description Stable, for scripts. Later releases may add reasons. */
                                reason: string;
                                /** @description A fixed sentence for the reason. It names no label or count. */
                                message: string;
                            };
                            signature: string;
                        };
                    };
                    /**
                     * @description The predictions of this kind of task cannot be verified.
                     * @enum {boolean}
                     */
                    selfReported?: true;
                };
            };
        };
        SliceList: {
            /** @description Empty until the board has an entry. */
            slices: components["schemas"]["Slice"][];
        };
        Overview: {
            phase: string;
            /** @description Of the test set. */
            version: number;
            /**
             * @description The rows behind the numbers.
             * @enum {string}
             */
            basis: "all" | "public" | "private";
            /** @description The scores are of the public part, and a reveal may reorder them. */
            provisional: boolean;
            /** @description Nothing is shown until a reveal. */
            sealed: boolean;
            /** @description It is `sealed` because another phase seals the same labels. */
            withheld: boolean;
            /**
             * @description An organiser's look at exact scores. The ranks still go by the rounded ones.
             * @enum {boolean}
             */
            unrounded?: true;
            /** @description An organiser's look at sealed scores: each team's best entry, final or not. */
            unsealed: boolean;
            sort: string | null;
            tracks: {
                name: string;
                /** @description The metric of a track with one task. Otherwise empty. */
                measure: string;
                /**
                 * @description Which scores are better.
                 * @enum {string}
                 */
                direction: "higher" | "lower";
                /**
                 * @description A task has a metric in its own units, such as RMSE or a program's, so not all scores are points.
                 * @enum {boolean}
                 */
                ownUnits?: true;
                precision: components["schemas"]["Precision"];
            }[];
            /** @description Of the rows. */
            total: number;
            rows: components["schemas"]["OverviewRow"][];
        };
        OverviewRow: {
            /** @description The team's; for a baseline or an anonymous entry, with its own. */
            name: string;
            team: components["schemas"]["Team"];
            baseline: boolean;
            /** @description Only those that it stands in. */
            tracks: {
                [key: string]: components["schemas"]["OverviewCell"];
            };
        };
        OverviewCell: {
            rank: number;
            /** @description The best and worst rank that luck allows. Null if it has no interval, or its seeds were all one run. */
            rankRange: number[] | null;
            /** Format: uuid */
            submissionId: string;
            /** @description The entry's. */
            name: string;
            score: {
                median: number;
                /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. If both are, there is no interval. */
                interval: (number)[];
                /** @description Present if the intervals may hold the truth well under 95% of the time, or say nothing. */
                intervalUnreliable?: {
                    /** @description Stable, for scripts. Later releases may add reasons. */
                    reason: string;
                    /** @description A fixed sentence for the reason. It names no label or count. */
                    message: string;
                };
            };
        };
        Place: {
            /** @description By median, on the board of its phase and track. Null if it is not there. */
            place: {
                rank: number;
                /** @description The best and worst rank that luck allows. Null if it has no interval, or its seeds were all one run. */
                rankRange: number[] | null;
                of: number;
                /**
                 * @description Among each team's best if it is one of them, or else among all.
                 * @enum {string}
                 */
                entries: "best" | "all";
            } | null;
        };
        PaperTable: {
            header: string[];
            /** @description Each column's metric, or an empty string. */
            subheader?: string[];
            /** @description A system's name, and then a figure for each column, or several where tasks share one. */
            rows: (string | components["schemas"]["Figure"] | components["schemas"]["Figure"][])[][];
            caption?: string;
            notes?: string[];
        };
        Figure: {
            /** @description The score as it is printed, or a dash. */
            figure: string;
            /** @description It is the best of its column. */
            bold?: boolean;
            /** @description Signs that the caption explains. */
            mark?: string;
            spread?: string;
        };
        VersionList: {
            phase: string;
            versions: {
                version: number;
                isLive: boolean;
                /** Format: date-time */
                createdAt: string;
                /** @description Examples that it does not score. */
                leftOut: number;
                /** @description The version whose flagged examples those are. */
                derivedFrom: number | null;
                scored: number;
                /** @description Entries that are still to be rescored on it. */
                waiting: number;
                /** @description Entries that were scored on another version, and cannot be on this one. */
                unfit: number;
            }[];
            /** @description What the action also did, or did not do. Absent if there is nothing to tell. */
            warnings?: {
                code: string;
                message: string;
            }[];
        };
        Preview: {
            phase: string;
            track: string;
            /**
             * @description The rows behind the numbers.
             * @enum {string}
             */
            basis: "all" | "public" | "private";
            /**
             * @description A task has a metric in its own units, such as RMSE or a program's, so not all scores are points.
             * @enum {boolean}
             */
            ownUnits?: true;
            /** @description The ranks are sealed: ask with `sealed=true`. */
            sealed: boolean;
            from: number;
            to: number;
            waiting: number;
            /** @description Of `track`, which is the first of `tracks`. */
            entries: {
                /** Format: uuid */
                submissionId: string;
                name: string;
                team: string;
                before: {
                    rank: number;
                    median: number;
                } | null;
                after: {
                    rank: number;
                    median: number;
                } | null;
            }[];
            /** @description Every track of either version, unless the request names one. */
            tracks: {
                track: string;
                entries: {
                    /** Format: uuid */
                    submissionId: string;
                    name: string;
                    team: string;
                    before: {
                        rank: number;
                        median: number;
                    } | null;
                    after: {
                        rank: number;
                        median: number;
                    } | null;
                }[];
                precision: {
                    before: components["schemas"]["Precision"];
                    after: components["schemas"]["Precision"];
                };
            }[];
            /** @description Why a switch would be refused. */
            problems: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            /** @description What else a switch would do. */
            warnings: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            unfit: {
                /** Format: uuid */
                submissionId: string;
                name: string;
                problems: {
                    /** @description Stable, for scripts. */
                    code: string;
                    file?: string;
                    /** @description From 1. */
                    line?: number;
                    message: string;
                    /** @description Where it is in doubt which column holds the predictions, those that could. */
                    columns?: (string | number)[];
                }[];
            }[];
        };
        PublicLeakage: {
            phase: string;
            /** @description Null unless the organisers have published it. */
            summary: {
                /** @description The one that was audited. */
                version: number;
                /** Format: date-time */
                publishedAt: string;
                tasks: {
                    testRows: number;
                    trainRows: number | null;
                    validationRows: number | null;
                    duplicates: number;
                    /** @description Of `duplicates`. */
                    exact: number;
                    validationDuplicates: number;
                    validationInTrain: number;
                    repeats: number;
                    sharedFields: number;
                    name: string;
                    /** @description Of text. With none, nothing was compared. */
                    fieldCount: number;
                }[];
                scans: {
                    corpus: string;
                    canaryFound: boolean;
                    /** Format: date-time */
                    sentAt: string;
                    tasks: {
                        name: string;
                        overlap: number;
                        contaminated: number;
                        possible: number;
                    }[];
                }[];
                /** @description Examples that the live version does not score. */
                leftOut: number;
            } | null;
        };
        Leakage: {
            phase: string;
            version: number;
            /** @enum {string} */
            status: "none" | "queued" | "running" | "audited" | "rejected" | "failed";
            /** Format: date-time */
            finishedAt: string | null;
            problems: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            warnings: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
                /** @description Where it is in doubt which column holds the predictions, those that could. */
                columns?: (string | number)[];
            }[];
            /** @description What follows from sealed labels is withheld: ask with `sealed=true`. */
            sealed: boolean;
            /** @description Empty until audited. */
            tasks: {
                fields: string[];
                time: {
                    earliestTest: string;
                    latestTrain: string;
                    /** @description Training rows later than the earliest test row. */
                    later: number;
                    /** @description The first of them. */
                    laterIds: string[];
                    undated: number;
                } | null;
                /** @description Each class's share, from 0 to 1. */
                balance: {
                    test: {
                        [key: string]: number;
                    };
                    train: {
                        [key: string]: number;
                    } | null;
                    validation: {
                        [key: string]: number;
                    } | null;
                    /** @description The accuracy of the commonest test class, in points. */
                    majorityBaseline: number;
                } | null;
                shifts: {
                    /** @enum {string} */
                    split: "train" | "validation";
                    /** @description From the test labels, from 0 to 1. */
                    distance: number;
                    p: number;
                    shifted: boolean;
                }[];
                advice: {
                    code: string;
                    message: string;
                }[];
                name: string;
                /** @description Its text is the hidden gold. */
                textWithheld: boolean;
                counts: {
                    testRows: number;
                    trainRows: number | null;
                    validationRows: number | null;
                    duplicates: number;
                    /** @description Of `duplicates`. */
                    exact: number;
                    validationDuplicates: number;
                    validationInTrain: number;
                    repeats: number;
                    sharedFields: number;
                    /** @description Test rows that have a match with another label. */
                    conflicts: number | null;
                };
                /** @description Examples. One may have several reasons. */
                flags: {
                    [key: string]: number;
                };
            }[];
            scans: {
                corpus: string;
                canaryFound: boolean;
                /** Format: date-time */
                sentAt: string;
                tasks: {
                    name: string;
                    overlap: number;
                    contaminated: number;
                    possible: number;
                }[];
            }[];
            /** @description Examples, by the audit and the scans together. */
            flags: {
                [key: string]: number;
            };
            /** @description Examples that the usual reasons would leave out. */
            flagged: number;
            published: boolean;
            /** @description The latest request for a version without the flagged examples. */
            clean: {
                /** @enum {string} */
                status: "queued" | "running" | "derived" | "rejected" | "failed";
                reasons: ("exact" | "normalised" | "near" | "possible" | "shared-field" | "repeated" | "overlap" | "contaminated")[];
                /** @description Flagged for those reasons, when it was asked for. */
                examples: number;
                /** @description Once derived. */
                version: number | null;
                problems: {
                    /** @description Stable, for scripts. */
                    code: string;
                    file?: string;
                    /** @description From 1. */
                    line?: number;
                    message: string;
                    /** @description Where it is in doubt which column holds the predictions, those that could. */
                    columns?: (string | number)[];
                }[];
                warnings: {
                    /** @description Stable, for scripts. */
                    code: string;
                    file?: string;
                    /** @description From 1. */
                    line?: number;
                    message: string;
                    /** @description Where it is in doubt which column holds the predictions, those that could. */
                    columns?: (string | number)[];
                }[];
            } | null;
        };
        LeakageMatches: {
            task: string;
            /** @enum {string} */
            list: "duplicates" | "validationDuplicates" | "validationInTrain" | "repeats" | "sharedFields";
            fields: string[];
            /** @description What follows from sealed labels is withheld: ask with `sealed=true`. */
            sealed: boolean;
            /** @description Matches that the audit found. */
            found: number;
            /** @description Those of them that are kept, and can be paged through. */
            total: number;
            matches: {
                id: string;
                otherId: string;
                /** @enum {string} */
                kind: "exact" | "normalised" | "near";
                /** @description Equal after trimming, with the fields in their own order. */
                exact: boolean;
                /** @description Jaccard's, of character 5-grams; the least of the fields'. */
                similarity: number;
                /** @description Under 8 words, so it may be chance. */
                possible: boolean;
                swapped: boolean;
                /** @description Null where a label is lacking. */
                labelsConflict: boolean | null;
                /** @description Rows of the other split that have this text. */
                copies: number;
                /** @description Absent where it is withheld. */
                text?: string[];
                otherText?: string[];
            }[];
        };
        CorpusScan: {
            /** @description It replaces an earlier scan of this name. */
            corpus: string;
            canaryFound: boolean;
            /** @description Each task's flagged ids, by reason. */
            tasks: {
                name: string;
                /** @default [] */
                overlap?: string[];
                /** @default [] */
                contaminated?: string[];
                /** @default [] */
                possible?: string[];
            }[];
        };
        LeakagePublishing: {
            published: boolean;
        };
        /** @default {} */
        LeakageCleaning: {
            /**
             * @default [
             *       "exact",
             *       "normalised",
             *       "near",
             *       "contaminated"
             *     ]
             */
            reasons?: ("exact" | "normalised" | "near" | "possible" | "shared-field" | "repeated" | "overlap" | "contaminated")[];
        };
        AuditLog: {
            total: number;
            events: {
                id: number;
                /** Format: date-time */
                at: string;
                action: string;
                /** @description Null for the server's clock and command line. */
                actor: components["schemas"]["Person"] | null;
                /** @description Whom it was done to. */
                user: components["schemas"]["Person"] | null;
                benchmark: string | null;
                /** @description Beside the id `team`, `into` or `submission` stands its name, as `teamName` and so on. */
                details: {
                    [key: string]: unknown;
                };
            }[];
            /** @description Every action in this log, whatever the filters. */
            actions: string[];
        };
        Health: {
            /** @enum {string} */
            status: "ok";
        };
        Readiness: {
            /**
             * @description Degraded if something not needed is down.
             * @enum {string}
             */
            status: "ok" | "degraded";
            checks: {
                /** @enum {string} */
                database: "ok" | "down";
                /** @enum {string} */
                queue: "ok" | "down";
                /** @enum {string} */
                blobs: "ok" | "down";
                /**
                 * @description Down if none is alive, or none takes jobs. Unknown while the database is down.
                 * @enum {string}
                 */
                worker: "ok" | "down" | "unknown";
            };
        };
        WebhookList: {
            webhooks: components["schemas"]["Webhook"][];
        };
        Webhook: {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @description The address without its path, which may be a secret. */
            origin: string;
            /** @description Null for every public benchmark. */
            benchmark: string | null;
            events: ("entry.scored" | "leader.changed" | "phase.revealed" | "phase.opened" | "phase.closed")[];
            /**
             * @description `slack` is a sentence of plain text, in the form of Slack's incoming webhooks.
             * @enum {string}
             */
            format: "json" | "slack";
            /** @description Its receiver answered 410 Gone, and has taken nothing since. */
            isDisabled: boolean;
            /** @description Its events that are still to be delivered. */
            waiting: number;
            /** @description Its events in the log that were given up. */
            failed: number;
        };
        NewWebhook: {
            url: string;
            /** @description A slug. By default every public benchmark. */
            benchmark?: string | null;
            /** @description By default all. */
            events?: ("entry.scored" | "leader.changed" | "phase.revealed" | "phase.opened" | "phase.closed")[];
            /**
             * @description `slack` is a sentence of plain text, in the form of Slack's incoming webhooks.
             * @enum {string}
             */
            format?: "json" | "slack";
        };
        CreatedWebhook: {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @description The address without its path, which may be a secret. */
            origin: string;
            /** @description Null for every public benchmark. */
            benchmark: string | null;
            events: ("entry.scored" | "leader.changed" | "phase.revealed" | "phase.opened" | "phase.closed")[];
            /**
             * @description `slack` is a sentence of plain text, in the form of Slack's incoming webhooks.
             * @enum {string}
             */
            format: "json" | "slack";
            /** @description Its receiver answered 410 Gone, and has taken nothing since. */
            isDisabled: boolean;
            /** @description Its events that are still to be delivered. */
            waiting: number;
            /** @description Its events in the log that were given up. */
            failed: number;
            /** @description Signs its deliveries. It is shown only this once. */
            secret: string;
        };
        Delivery: {
            /**
             * Format: uuid
             * @description A receiver sees it as `webhook-id`.
             */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            channel: "mail" | "webhook";
            /** @description To whom a mail goes. */
            user: components["schemas"]["Person"] | null;
            webhook: {
                /** Format: uuid */
                id: string;
                /** @description The address without its path, which may be a secret. */
                origin: string;
            } | null;
            /** @description The event's type, `webhook.test`, or the purpose of an account's mail. */
            about: string;
            benchmark: string | null;
            /**
             * @description `failed` is given up. `skipped` was no longer to be told when its turn came.
             * @enum {string}
             */
            status: "waiting" | "sending" | "delivered" | "failed" | "skipped";
            attempts: number;
            /**
             * Format: date-time
             * @description At the earliest: a webhook's events also wait for those before them.
             */
            nextAttemptAt: string | null;
            /** Format: date-time */
            finishedAt: string | null;
            /** @description A code for why the last attempt failed. */
            error: string | null;
            /** @description The HTTP status or SMTP code of the last reply. */
            responseCode: number | null;
            /** @description The failure in words. */
            detail: string | null;
        };
        DeliveryLog: {
            total: number;
            deliveries: components["schemas"]["Delivery"][];
        };
        SystemHealth: {
            /** @enum {string} */
            database: "ok" | "down";
            /** @enum {string} */
            queue: "ok" | "down";
            jobs: {
                /** @enum {string} */
                kind: "import" | "evaluation" | "reveal" | "leakage" | "cleaning";
                queued: number;
                running: number;
                /** @description Those of the queued whose program no live worker can run. */
                waitingForSandbox: number;
                /** @description Through the server's fault. Rejected ones do not count. */
                failedLastDay: number;
                /** Format: date-time */
                oldestQueuedAt: string | null;
            }[];
            workers: {
                /** Format: uuid */
                id: string;
                host: string;
                pid: number;
                /** Format: date-time */
                startedAt: string;
                /**
                 * Format: date-time
                 * @description A live worker renews it every five seconds.
                 */
                seenAt: string;
                concurrency: number;
                /** @description The environments and images in which it runs programs. Empty if it runs none. */
                environments: string[];
                /** @description What keeps it from running programs. */
                sandboxProblem: string | null;
            }[];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    getAuthOptions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The ways to get in */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuthOptions"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    signUp: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    email: string;
                    name: string;
                    password: string;
                };
            };
        };
        responses: {
            /** @description Ask for an account */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    signIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    email: string;
                    password: string;
                };
            };
        };
        responses: {
            /** @description Trade a password for a cookie */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    login: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    email: string;
                    password: string;
                    /** @description What it is for. */
                    name: string;
                    /**
                     * @description Until it expires.
                     * @default 365
                     */
                    days?: number;
                };
            };
        };
        responses: {
            /** @description Trade a password for an API token */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedToken"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    signOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description End the cookie or token of this request */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    requestReset: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    email: string;
                };
            };
        };
        responses: {
            /** @description Ask for a link to reset a password */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    describeLink: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description What follows the # in the link. */
                    secret: string;
                };
            };
        };
        responses: {
            /** @description What a link is for, if it still works. This does not use it up */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Link"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    redeemLink: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description What follows the # in the link. */
                    secret: string;
                    password: string;
                };
            };
        };
        responses: {
            /** @description Set a password with a link */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    changePassword: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    currentPassword: string;
                    password: string;
                };
            };
        };
        responses: {
            /** @description Change your password */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listIdentities: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Who may sign in to your account through a provider */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IdentityList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    unlinkIdentities: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    password: string;
                };
            };
        };
        responses: {
            /** @description Unlink them, and keep your password */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user behind the token or cookie */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    changeMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    newsByMail: boolean;
                };
            };
        };
        responses: {
            /** @description Turn your news by mail on or off */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    offerToUnsubscribe: {
        parameters: {
            query: {
                /** @description From the link in a mail. */
                key: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Send a browser to the page that asks first. It changes nothing */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    unsubscribe: {
        parameters: {
            query: {
                /** @description From the link in a mail. */
                key: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Turn off news by mail with the key in a mail, as RFC 8058 has it */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    beginOidc: {
        parameters: {
            query?: {
                /** @description The path of this site to go to afterwards. */
                next?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Send a browser to the identity provider */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    signUpByOidc: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    email: string;
                    name: string;
                };
            };
        };
        responses: {
            /** @description The same, with an address of your own, where the provider verifies none */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Redirection"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    redeemLinkByOidc: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description What follows the # in the link. */
                    secret: string;
                };
            };
        };
        responses: {
            /** @description The same, to link your identity there to a link's account */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Redirection"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    finishOidc: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Take a browser back from it, and set the cookie */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listOrganisers: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A benchmark's organisers */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrganiserList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    addOrganiser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
                user: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Make a user, named by id or address, an organiser */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrganiserList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    removeOrganiser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
                user: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Undo that */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrganiserList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listParticipants: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A benchmark's invited participants */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ParticipantList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    addParticipant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
                user: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Invite a user, named by id or address */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ParticipantList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    removeParticipant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
                user: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Undo that */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ParticipantList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listTokens: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Your API tokens */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TokenList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description What it is for. */
                    name: string;
                    /**
                     * @description Until it expires.
                     * @default 365
                     */
                    days?: number;
                };
            };
        };
        responses: {
            /** @description Create an API token */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedToken"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    revokeToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Revoke one of your API tokens */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listUsers: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
                status?: "pending" | "active" | "suspended" | "erased";
                /** @description Part of a name or an address, whatever its case and accents. */
                search?: string;
                /** @description An `unused` account has no password, other sign-in, token or submission. */
                only?: "admins" | "organisers" | "unused";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The users */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    createUser: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewUser"];
            };
        };
        responses: {
            /** @description Create an approved user with an API token */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedUser"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    eraseUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Erase a user, and keep their entries */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    changeUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * @description `active` approves or reinstates.
                     * @enum {string}
                     */
                    status?: "active" | "suspended";
                    isAdmin?: boolean;
                    /** @description Lets them push scoring programs to the benchmarks that they organise. */
                    mayPushPrograms?: boolean;
                };
            };
        };
        responses: {
            /** @description Approve, suspend or promote a user, named by id or address, or let them push programs */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    sendLink: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * @description Return the link even if the site sends mail.
                     * @default false
                     */
                    handOver?: boolean;
                };
            };
        };
        responses: {
            /** @description Make a link with which a user sets a password */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SentLink"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getViewer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Who is signed in, if anyone, and their benchmarks */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Viewer"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listBenchmarks: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The benchmarks */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BenchmarkList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getBenchmark: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A benchmark's tasks and rules */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Benchmark"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    purgeBenchmark: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description The id, version or slug once more. */
                confirm?: string;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Purge a benchmark and all that was sent to it */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getManifest: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What a submission is checked against: ids, sizes and declared labels */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Manifest"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getSample: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A generated submission that passes validation */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getToolTask: {
        parameters: {
            query: {
                /** @description Where there are several. */
                phase?: string;
                /** @description The evaluation tool. */
                for: "lm-eval" | "inspect";
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A task that runs the public questions in lm-evaluation-harness or Inspect */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getPage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description One of the organiser's pages */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getDownload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description One of the organiser's public files */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    convertBundle: {
        parameters: {
            query?: {
                /** @description The benchmark that it is for. An admin may leave it out, to take it from the title. */
                slug?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** @description The bundle's zip. */
                    file: string[];
                };
            };
        };
        responses: {
            /** @description Convert a Codabench, CodaLab or EvalAI bundle into a definition and files to push */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getBundle: {
        parameters: {
            query?: {
                /** @description Seconds to hold the reply until a final status, of which at most 600 count. */
                wait?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What a bundle that you sent in the last day was converted into */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listPresets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Definitions to start from */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PresetList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    checkDefinition: {
        parameters: {
            query?: {
                /** @description A bundle that you had converted, or a proposal. It supplies each file that is not sent. */
                bundle?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DefinitionSource"];
            };
        };
        responses: {
            /** @description Check a definition, and list the files that a push of it needs */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DefinitionCheck"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getDefinition: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The definition of the last successful push */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DefinitionSource"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getFeed: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A public benchmark's news and new leaders, as an Atom feed */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/atom+xml": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    pushBenchmark: {
        parameters: {
            query?: {
                /** @description Takes each file that is not sent from the last successful push. */
                keepFiles?: "true" | "false";
                /** @description A bundle that you had converted, or a proposal. It supplies each file that is not sent. */
                bundle?: string;
                /** @description Lists what would change, and changes nothing. */
                dryRun?: "true" | "false";
                /** @description The revision that the definition was edited from, or 0 for a new benchmark. If another push has come since, this one is rejected. */
                basedOn?: number;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** @description The text of benchmark.yaml. */
                    definition: string;
                    /** @description The gold files, downloads, pages, programs and the files of the leakage audit, each named by its path in the definition. A folder goes as a zip. */
                    file?: string[];
                };
            };
        };
        responses: {
            /** @description Create or update a benchmark from its definition and gold files */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Import"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    confirmImport: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Push what a dry run of the last day checked, unless another push has come since */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Import"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getImport: {
        parameters: {
            query?: {
                /** @description Seconds to hold the reply until a final status, of which at most 600 count. */
                wait?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The outcome of a push, for the benchmark's organisers */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Import"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getImportProgramLog: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What a push's programs printed on their samples, for organisers. Each look is logged */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProgramLog"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listNews: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Announcements, moved deadlines, corrections and reveals */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewsList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    postAnnouncement: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Announcement"];
            };
        };
        responses: {
            /** @description Post and mail an announcement. The same words within an hour give the first one again */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PostedAnnouncement"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    removeAnnouncement: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Remove an announcement */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    correctAnnouncement: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    title?: string;
                    /** @description Markdown. */
                    text?: string;
                };
            };
        };
        responses: {
            /** @description Correct an announcement, without mailing it again */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewsItem"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    createProposal: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** @description ProposalChoices, as JSON. */
                    choices?: string;
                    /** @description One labelled file, or a data set's files under their paths. */
                    file: string[];
                };
            };
        };
        responses: {
            /** @description Propose a benchmark from a labelled file */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proposal"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    correctProposal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProposalChoices"];
            };
        };
        responses: {
            /** @description Make a new proposal from the same upload, with other choices */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proposal"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getProposal: {
        parameters: {
            query?: {
                /** @description Seconds to hold the reply until a final status, of which at most 600 count. */
                wait?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A proposal that you asked for in the last day */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proposal"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getProposalFile: {
        parameters: {
            query: {
                /** @description As `report.files` lists it. */
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A proposal's inputs, sample submission or baseline */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    reveal: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description By default as the phase's definition says. */
                entries?: "final" | "all";
            };
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Release a phase's sealed scores */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reveal"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getReveal: {
        parameters: {
            query?: {
                /** @description Seconds to hold the reply until a final status, of which at most 600 count. */
                wait?: number;
            };
            header?: never;
            path: {
                slug: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Whether a reveal is done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reveal"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getRules: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The rules for teams, and the terms */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rules"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    changeRules: {
        parameters: {
            query?: never;
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @enum {string} */
                    status?: "draft" | "published" | "archived";
                    /** @enum {string} */
                    visibility?: "public" | "invitation";
                    maxTeamSize?: number | null;
                    teamsLocked?: boolean;
                    terms?: string | null;
                };
            };
        };
        responses: {
            /** @description Change the rules. New terms must be accepted anew */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rules"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listAcceptances: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Who accepted which terms, and when */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AcceptanceList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    acceptTerms: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Of the terms that were read. */
                    version: string;
                };
            };
        };
        responses: {
            /** @description Accept the terms */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rules"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getOwnTeam: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Your team */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnTeam"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    changeOwnTeam: {
        parameters: {
            query?: never;
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name?: string;
                    /** @description What the public sees in place of the name. */
                    alias?: string | null;
                };
            };
        };
        responses: {
            /** @description Name your team, or give it an alias */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnTeam"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    createTeamCode: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Make a code with which others join your team */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TeamCode"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    joinTeam: {
        parameters: {
            query?: never;
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    code: string;
                };
            };
        };
        responses: {
            /** @description Join a team. If you were alone, your entries come along */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnTeam"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    leaveTeam: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Leave your team, which keeps its entries */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnTeam"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    importRoster: {
        parameters: {
            query?: {
                /** @description The slug of the benchmark that the teams are for. */
                benchmark?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "text/csv": string;
            };
        };
        responses: {
            /** @description Make users, teams and invitations from a table of email, name and team */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RosterResult"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    reissueInvitations: {
        parameters: {
            query?: {
                /** @description Return the links even if the site sends mail. */
                handOver?: "true" | "false";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "text/csv": string;
            };
        };
        responses: {
            /** @description Replace the invitations of those on a roster who have not used their account */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReissuedInvitations"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listTeams: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
                /** @description Part of a team's name or alias, or of a member's name or address, whatever its case and accents. */
                search?: string;
                /** @description Only the teams that have this. */
                with?: "submissions" | "no-submissions" | "grants" | "no-members";
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The teams, with their real names and members */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TeamList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    mergeTeam: {
        parameters: {
            query?: never;
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                slug: string;
                team: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description A team's id. */
                    into: string;
                };
            };
        };
        responses: {
            /** @description Merge a team into another */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TeamDetails"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    extendTeam: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
            };
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                slug: string;
                team: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Added to each limit of the quota. If it is left out, an earlier grant of it stays. */
                    extraQuota?: number;
                    /**
                     * Format: date-time
                     * @description In place of the phase's deadline, if it is later. Null ends an extension, and leaving it out keeps one.
                     */
                    closes?: string | null;
                };
            };
        };
        responses: {
            /** @description Give one team extra quota or a later deadline */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Extension"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    removeMember: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
                team: string;
                user: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Take a member out of a team */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TeamDetails"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getSubmission: {
        parameters: {
            query?: {
                /** @description Seconds to hold the reply until a final status, of which at most 600 count. */
                wait?: number;
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A submission's status and result. Until it is on the board, it needs its team's token */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Submission"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    purgeSubmission: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description The id, version or slug once more. */
                confirm?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Purge a submission and its files */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    changeEntry: {
        parameters: {
            query?: never;
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name?: string;
                    description?: string;
                    private?: boolean;
                    anonymous?: boolean;
                    /** Format: date-time */
                    anonymousUntil?: string;
                    parameters?: (number | string) | null;
                    pretrainingTokens?: (number | string) | null;
                    steps?: (number | string) | null;
                    flops?: (number | string) | null;
                    trainingCutoff?: string | null;
                    paperUrl?: string | null;
                    codeUrl?: string | null;
                    preprocessingOnTrainOnly?: boolean | null;
                    testSetGuidedChoices?: boolean | null;
                    /** @description New answers to the organiser's fields, by name. Null removes one. The others stay. */
                    fields?: {
                        [key: string]: (string | boolean | number) | null;
                    };
                    /** @description Makes it the entry that counts, in place of any other. */
                    final?: boolean;
                };
            };
        };
        responses: {
            /** @description Change your team's entry, or choose it as the final one. In a final ranking most changes need an organiser */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Submission"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    withdrawEntry: {
        parameters: {
            query?: never;
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Withdraw your team's entry for good */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Submission"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    disqualifyEntry: {
        parameters: {
            query?: never;
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    reason: string;
                };
            };
        };
        responses: {
            /** @description As its organiser, take an entry off the board */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Submission"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    reinstateEntry: {
        parameters: {
            query?: never;
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Undo that */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Submission"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listSubmissions: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Where there are several. */
                track?: string;
                limit?: number;
                offset?: number;
                status?: "queued" | "running" | "scored" | "rejected" | "failed" | "cancelled" | "valid";
                /** @description For organisers: only their own team's, as anyone else gets. */
                own?: "true" | "false";
                /** @description For organisers: only the disqualified, the nearly perfect, and those that share another team's predictions. */
                flagged?: "true" | "false";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description `false` leaves out each task's `breakdown`, which is large if it has many classes. */
                breakdowns?: "true" | "false";
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Your team's submissions, or as organiser everyone's */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SubmissionList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    submit: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Where there are several. */
                track?: string;
                /** @description Checks the files without scoring them or spending quota. */
                dryRun?: "true" | "false";
                /** @description For organisers: a point of reference, outside quota and deadlines. */
                baseline?: "true" | "false";
            };
            header?: {
                /** @description Sending the same submission again with the same key returns the first. */
                "Idempotency-Key"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** @description What the board calls this entry. */
                    name: string;
                    /**
                     * @description Keeps the entry off the board.
                     * @enum {string}
                     */
                    private?: "true" | "false";
                    description?: string;
                    /**
                     * @description Hides the team until that is undone.
                     * @enum {string}
                     */
                    anonymous?: "true" | "false";
                    /**
                     * Format: date-time
                     * @description Hides the team until then.
                     */
                    anonymousUntil?: string;
                    /** @description The column that holds the predictions: its name, or its number from 1. */
                    column?: string;
                    /** @description Such as 110M or 1.1e8. */
                    parameters?: string;
                    pretrainingTokens?: string;
                    steps?: string;
                    /** @description Of training. */
                    flops?: string;
                    /** @description Of the latest training data: 2026-03-31 or 2026-03. */
                    trainingCutoff?: string;
                    paperUrl?: string;
                    codeUrl?: string;
                    /**
                     * @description Whether it was fitted on training data alone.
                     * @enum {string}
                     */
                    preprocessingOnTrainOnly?: "true" | "false";
                    /**
                     * @description Whether the test set guided any choice.
                     * @enum {string}
                     */
                    testSetGuidedChoices?: "true" | "false";
                    /** @description An archive of all seeds, one archive for each seed, or one file. Answers to the benchmark’s `fields` go in text parts named `field.NAME`, and the column to read for one task in `column.TASK`. */
                    file: string[];
                };
            };
        };
        responses: {
            /** @description Submit predictions */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Submission"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    submitToAllTracks: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Checks the files without scoring them or spending quota. */
                dryRun?: "true" | "false";
                /** @description For organisers: a point of reference, outside quota and deadlines. */
                baseline?: "true" | "false";
                /** @description Seconds to hold the reply until a final status, of which at most 600 count. */
                wait?: number;
            };
            header?: {
                /** @description Sending the same submission again with the same key returns the first. */
                "Idempotency-Key"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** @description What the board calls this entry. */
                    name: string;
                    /**
                     * @description Keeps the entry off the board.
                     * @enum {string}
                     */
                    private?: "true" | "false";
                    description?: string;
                    /**
                     * @description Hides the team until that is undone.
                     * @enum {string}
                     */
                    anonymous?: "true" | "false";
                    /**
                     * Format: date-time
                     * @description Hides the team until then.
                     */
                    anonymousUntil?: string;
                    /** @description The column that holds the predictions: its name, or its number from 1. */
                    column?: string;
                    /** @description Such as 110M or 1.1e8. */
                    parameters?: string;
                    pretrainingTokens?: string;
                    steps?: string;
                    /** @description Of training. */
                    flops?: string;
                    /** @description Of the latest training data: 2026-03-31 or 2026-03. */
                    trainingCutoff?: string;
                    paperUrl?: string;
                    codeUrl?: string;
                    /**
                     * @description Whether it was fitted on training data alone.
                     * @enum {string}
                     */
                    preprocessingOnTrainOnly?: "true" | "false";
                    /**
                     * @description Whether the test set guided any choice.
                     * @enum {string}
                     */
                    testSetGuidedChoices?: "true" | "false";
                    /** @description Archives or files, in which each path names its task. Answers to the benchmark’s `fields` go in text parts named `field.NAME`, and the column to read for one task in `column.TASK`. */
                    file: string[];
                };
            };
        };
        responses: {
            /** @description Submit predictions to each track whose tasks the files name */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrackSubmissions"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getQuota: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Where there are several. */
                track?: string;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description How many submissions your team has left, and until when */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QuotaLeft"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getProgramLog: {
        parameters: {
            query?: {
                /** @description Of the test set; by default the live one. */
                version?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description As its organiser, read what the scoring program printed. Each look is logged */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProgramLog"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getHistory: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Where there are several. */
                track?: string;
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The best score over time */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["History"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getCosts: {
        parameters: {
            query: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Where there are several. */
                track?: string;
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
                budget: "parameters" | "pretrainingTokens" | "steps" | "flops";
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Scores against a declared budget */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Costs"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    compare: {
        parameters: {
            query: {
                /** @description A submission's id. */
                a: string;
                /** @description The submission to subtract. */
                b: string;
                /** @description Over the seeds. */
                statistic?: "median" | "mean";
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A paired test of two submissions, as A minus B */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Comparison"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportComparison: {
        parameters: {
            query: {
                /** @description A submission's id. */
                a: string;
                /** @description The submission to subtract. */
                b: string;
                /** @description Over the seeds. */
                statistic?: "median" | "mean";
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
                format: "csv" | "markdown" | "latex" | "html";
                /** @description Start a CSV file with a byte-order mark, so that Excel reads it as UTF-8. */
                bom?: "true" | "false";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A paired test as a table in a file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "text/markdown": string;
                    "application/x-latex": string;
                    "text/html": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getLeaderboard: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Where there are several. */
                track?: string;
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
                /** @description Each team's best entry, or every public one. */
                entries?: "best" | "all";
                /** @description `median`, `mean`, a task's name, which may be written `task:NAME`, or a slice: `slice:TASK:COLUMN=VALUE`, or `COLUMN=VALUE` if only one task has it. */
                sort?: string;
                /** @description The revealed board as of the reveal with this number, from the phase's `reveal.past`. */
                reveal?: number;
                /** @description In place of `entries`: those that no entry beats with as little of this. */
                frontier?: "parameters" | "pretrainingTokens" | "steps" | "flops";
                /** @description Part of an entry's name or of its team's, in any case, with or without accents. */
                search?: string;
                /** @description Those that link to code or to a paper, all but baselines, or baselines. */
                only?: "code" | "paper" | "teams" | "baselines";
                /** @description `NAME=ANSWER`: those that answer the organiser's field so, or whose text holds this in any case. Repeat it for several fields. */
                field?: string | string[];
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of the leaderboard */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leaderboard"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listSlices: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Where there are several. */
                track?: string;
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The slices that the leaderboard can be ranked by */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SliceList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportLeaderboard: {
        parameters: {
            query: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Where there are several. */
                track?: string;
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
                /** @description Each team's best entry, or every public one. */
                entries?: "best" | "all";
                /** @description `median`, `mean`, a task's name, which may be written `task:NAME`, or a slice: `slice:TASK:COLUMN=VALUE`, or `COLUMN=VALUE` if only one task has it. */
                sort?: string;
                /** @description The revealed board as of the reveal with this number, from the phase's `reveal.past`. */
                reveal?: number;
                /** @description In place of `entries`: those that no entry beats with as little of this. */
                frontier?: "parameters" | "pretrainingTokens" | "steps" | "flops";
                /** @description Part of an entry's name or of its team's, in any case, with or without accents. */
                search?: string;
                /** @description Those that link to code or to a paper, all but baselines, or baselines. */
                only?: "code" | "paper" | "teams" | "baselines";
                /** @description `NAME=ANSWER`: those that answer the organiser's field so, or whose text holds this in any case. Repeat it for several fields. */
                field?: string | string[];
                format: "csv" | "markdown" | "latex" | "html" | "json";
                /** @description Start a CSV file with a byte-order mark, so that Excel reads it as UTF-8. */
                bom?: "true" | "false";
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The whole leaderboard as a file, with intervals and signatures */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "application/json": string;
                    "text/markdown": string;
                    "application/x-latex": string;
                    "text/html": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getOverview: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
                /** @description A track's name. By default rows with more tracks come first, then by mean rank. */
                sort?: string;
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of teams against tracks */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Overview"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportOverview: {
        parameters: {
            query: {
                /** @description Where there are several. */
                phase?: string;
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
                /** @description A track's name. By default rows with more tracks come first, then by mean rank. */
                sort?: string;
                format: "csv" | "markdown" | "latex" | "html" | "json";
                /** @description Start a CSV file with a byte-order mark, so that Excel reads it as UTF-8. */
                bom?: "true" | "false";
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description All teams against tracks, as a file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "application/json": string;
                    "text/markdown": string;
                    "application/x-latex": string;
                    "text/html": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getPlace: {
        parameters: {
            query?: {
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description Of the test set; by default the live one. */
                version?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description An entry's rank */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Place"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getBadge: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A badge with a public entry's score and rank */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/svg+xml": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportResults: {
        parameters: {
            query?: {
                /** @description Start a CSV file with a byte-order mark, so that Excel reads it as UTF-8. */
                bom?: "true" | "false";
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Teams, members, times of receipt and all scores, sealed ones too */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportPredictions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Every submission's files */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getTable: {
        parameters: {
            query: {
                /** @description Over the seeds. */
                statistic?: "median" | "mean";
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
                /** @description A submission's id, or `NAME=ID` to rename its row. Repeat it for each row. */
                entry: string | string[];
                /** @description The id or name of the row that the others are tested against. */
                baseline?: string;
                /** @description After each score: its standard deviation over seeds, or its 95% interval. */
                spread?: "none" | "sd" | "interval";
                /** @description Metrics to show beside the tasks' scores: `all`, or names with commas between. */
                metrics?: string;
                /** @description Tasks that belong together share a column, as MNLI's m/mm. */
                merge?: "true" | "false";
                /** @description By default each metric's own. */
                decimals?: number;
                /** @description Adds the metrics' signatures as notes. */
                signatures?: "true" | "false";
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A paper's table of some submissions */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaperTable"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportTable: {
        parameters: {
            query: {
                /** @description Over the seeds. */
                statistic?: "median" | "mean";
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Of the test set; by default the live one. */
                version?: number;
                /** @description A submission's id, or `NAME=ID` to rename its row. Repeat it for each row. */
                entry: string | string[];
                /** @description The id or name of the row that the others are tested against. */
                baseline?: string;
                /** @description After each score: its standard deviation over seeds, or its 95% interval. */
                spread?: "none" | "sd" | "interval";
                /** @description Metrics to show beside the tasks' scores: `all`, or names with commas between. */
                metrics?: string;
                /** @description Tasks that belong together share a column, as MNLI's m/mm. */
                merge?: "true" | "false";
                /** @description By default each metric's own. */
                decimals?: number;
                /** @description Adds the metrics' signatures as notes. */
                signatures?: "true" | "false";
                format: "csv" | "markdown" | "latex" | "html";
                /** @description Start a CSV file with a byte-order mark, so that Excel reads it as UTF-8. */
                bom?: "true" | "false";
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A paper's table as a file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "text/markdown": string;
                    "application/x-latex": string;
                    "text/html": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listVersions: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The versions of a phase's test set, and how far rescoring is */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    previewVersion: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Where there are several. */
                track?: string;
                /** @description `public` keeps to the live scores after a reveal. */
                basis?: "all" | "public" | "private";
                /** @description For organisers: the sealed scores. The audit log records it. */
                sealed?: "true" | "false";
            };
            header?: never;
            path: {
                slug: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What a switch to a version would change */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    switchVersion: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
            };
            header?: {
                /** @description With `true`, an action that would bring a warning is not taken. The reply is then a 409 with the code `confirmation-required` and the warnings as its `problems`. */
                "Holdout-Ask-First"?: string;
            };
            path: {
                slug: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Make a version the live one */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getPublishedLeakage: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The counts of the live test set's leakage audit, if they are published */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PublicLeakage"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getLeakage: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Adds what follows from sealed labels. The audit log records it. */
                sealed?: "true" | "false";
                /** @description Seconds to hold the reply until a final status, of which at most 600 count. */
                wait?: number;
            };
            header?: never;
            path: {
                slug: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A version's leakage audit */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leakage"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    auditLeakage: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
            };
            header?: never;
            path: {
                slug: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Audit a version for leakage, with the files that it was last pushed with */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leakage"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listLeakageMatches: {
        parameters: {
            query: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Adds what follows from sealed labels. The audit log records it. */
                sealed?: "true" | "false";
                task: string;
                list?: "duplicates" | "validationDuplicates" | "validationInTrain" | "repeats" | "sharedFields";
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                slug: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description One list of a task's matches, side by side */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LeakageMatches"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportLeakageFlags: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description Separated by commas. By default, all. */
                reasons?: string;
            };
            header?: never;
            path: {
                slug: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The flagged examples, as task, id and reason */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/tab-separated-values": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    recordCorpusScan: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
            };
            header?: never;
            path: {
                slug: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CorpusScan"];
            };
        };
        responses: {
            /** @description Record what the scan of a corpus flagged */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leakage"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    publishLeakage: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
            };
            header?: never;
            path: {
                slug: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LeakagePublishing"];
            };
        };
        responses: {
            /** @description Show or hide the counts in public. A new audit or scan hides them again */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leakage"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deriveCleanVersion: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
            };
            header?: never;
            path: {
                slug: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LeakageCleaning"];
            };
        };
        responses: {
            /** @description Derive a version that leaves the flagged examples out. Only a switch makes it live */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leakage"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getAuditLog: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
                /** @description Part of an action, a benchmark, a name, an address that you may see, or a detail, whatever its case and accents. */
                search?: string;
                /** @description One of the reply's `actions`. */
                action?: string;
                /** @description Who did it, or to whom it was done. */
                person?: string;
                /** @description At this time or later. */
                since?: string;
                before?: string;
                /** @description A slug, even of a benchmark that was purged. */
                benchmark?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What admins and organisers did, newest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditLog"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getBenchmarkAuditLog: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
                /** @description Part of an action, a benchmark, a name, an address that you may see, or a detail, whatever its case and accents. */
                search?: string;
                /** @description One of the reply's `actions`. */
                action?: string;
                /** @description Who did it, or to whom it was done. */
                person?: string;
                /** @description At this time or later. */
                since?: string;
                before?: string;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The same for one benchmark */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditLog"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Whether the process is alive */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getReadiness: {
        parameters: {
            query?: {
                /** @description The dependencies whose failure gives a 503, with commas between. By default all. */
                need?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Whether database, queue and blob store answer, and a worker is alive */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Readiness"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Figures for Prometheus, with the token of an admin or HOLDOUT_METRICS_TOKEN */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listWebhooks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The webhooks */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookList"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    addWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewWebhook"];
            };
        };
        responses: {
            /** @description Add a webhook */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedWebhook"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    removeWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Remove a webhook and its deliveries */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    testWebhook: {
        parameters: {
            query?: {
                /** @description Seconds to hold the reply until a final status, of which at most 600 count. */
                wait?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Send a webhook a test, once */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Delivery"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    resendToWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Send again all of a webhook's events that were given up */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listDeliveries: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
                channel?: "mail" | "webhook";
                status?: "waiting" | "sending" | "delivered" | "failed" | "skipped";
                webhook?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The log of mail and webhooks, newest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeliveryLog"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    resendDelivery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Send again a delivery that was given up */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Delivery"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    purgeVersion: {
        parameters: {
            query?: {
                /** @description Where there are several. */
                phase?: string;
                /** @description The id, version or slug once more. */
                confirm?: string;
            };
            header?: never;
            path: {
                slug: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Purge a version that is not live */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getSystem: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The queue and the workers */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SystemHealth"];
                };
            };
            /** @description A refusal or failure, sent as application/problem+json. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
}
