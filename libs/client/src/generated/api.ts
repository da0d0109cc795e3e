// Written by `npm run client`.
export interface paths {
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
        /** Whether database and queue answer */
        get: operations["getReadiness"];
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
        delete?: never;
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
    "/api/v1/benchmarks/{slug}/submissions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Submit predictions */
        post: operations["submit"];
        delete?: never;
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
    "/api/v1/imports/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The outcome of a push */
        get: operations["getImport"];
        put?: never;
        post?: never;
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
        /** The user behind the token */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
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
        get?: never;
        put?: never;
        /** Create a user with an API token */
        post: operations["createUser"];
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
        Health: {
            /** @enum {string} */
            status: "ok";
        };
        ProblemDocument: {
            type: string;
            title: string;
            status: number;
            /** @description Stable, for scripts. */
            code: string;
            /** @description The cause and the fix. */
            detail: string;
            /** @description Faults in a file that was sent. */
            problems?: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
            }[];
            /**
             * Format: date-time
             * @description When a spent quota comes back; null if it never does.
             */
            resetsAt?: string | null;
        };
        BenchmarkList: {
            total: number;
            benchmarks: {
                slug: string;
                title: string;
                /** Format: date-time */
                createdAt: string;
            }[];
        };
        Benchmark: {
            slug: string;
            title: string;
            /** Format: date-time */
            createdAt: string;
            phases: {
                name: string;
                feedback: string;
                quota: {
                    perDay?: number;
                    perMonth?: number;
                    total?: number;
                };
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
                    labels?: string[];
                    /**
                     * @description The predictions of this kind of task cannot be verified.
                     * @enum {boolean}
                     */
                    selfReported?: true;
                    metrics: {
                        name: string;
                        id: string;
                        /** @description Whether it is part of the task's score. */
                        averaged: boolean;
                        /** @enum {string} */
                        direction: "higher" | "lower";
                        signature: string;
                    }[];
                }[];
            }[];
            tracks: {
                name: string;
                tasks: string[];
            }[];
            boards: {
                phase: string;
                track: string;
                resolution: components["schemas"]["Resolution"] | null;
            }[];
        };
        Resolution: {
            /** @description The first and fifth teams are not distinguishable. Null below five teams. */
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
            sort: string;
            resolution: components["schemas"]["Resolution"] | null;
            total: number;
            entries: components["schemas"]["Entry"][];
        };
        Entry: {
            rank: number;
            /** @description The best and worst rank that luck allows. Null if its seeds were all one run. */
            rankRange: number[] | null;
            /** Format: uuid */
            submissionId: string;
            name: string;
            team: components["schemas"]["Team"];
            /** @description The team's scored submissions here, private ones too. */
            teamSubmissions: number;
            /** Format: date-time */
            receivedAt: string;
            declared: components["schemas"]["Declared"];
            score: {
                median: number;
                mean: number;
                /** @description The sample standard deviation; null with one seed. */
                sd: number | null;
                /** @description Each run's score. */
                seeds: number[];
                /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. */
                interval: (number)[];
                /** @description The 95% interval of the mean. */
                meanInterval: (number)[];
                /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                seedVarianceIncluded: boolean;
            };
            tasks: {
                [key: string]: {
                    score: {
                        median: number;
                        mean: number;
                        /** @description The sample standard deviation; null with one seed. */
                        sd: number | null;
                        /** @description Each run's score. */
                        seeds: number[];
                        /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. */
                        interval: (number)[];
                        /** @description The 95% interval of the mean. */
                        meanInterval: (number)[];
                        /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                        seedVarianceIncluded: boolean;
                    };
                    metrics: {
                        [key: string]: {
                            median: number | null;
                            mean: number | null;
                            /** @description The sample standard deviation; null with one seed. */
                            sd: number | null;
                            seeds: (number | null)[];
                            interval: (number)[] | null;
                            meanInterval: (number)[] | null;
                            /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                            seedVarianceIncluded: boolean;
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
        Team: {
            /** Format: uuid */
            id: string;
            name: string;
        };
        /** @description What the team says of its entry. Nothing checks it. */
        Declared: {
            parameters?: number;
            pretrainingTokens?: number;
            steps?: number;
            flops?: number;
            paperUrl?: string;
            codeUrl?: string;
            preprocessingOnTrainOnly?: boolean;
            testSetGuidedChoices?: boolean;
        };
        Submission: {
            /** Format: uuid */
            id: string;
            name: string;
            /** @enum {string} */
            status: "queued" | "running" | "scored" | "rejected" | "failed" | "cancelled" | "valid";
            benchmark: string;
            phase: string;
            track: string;
            team: components["schemas"]["Team"];
            private: boolean;
            declared: components["schemas"]["Declared"];
            /** Format: date-time */
            receivedAt: string;
            problems: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
            }[];
            warnings: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
            }[];
            /** @description Which file was read as which task and seed. For the team and admins. */
            files?: {
                file: string;
                task: string;
                seed: string;
            }[];
            /** @description Files that were not read. For the team and admins. */
            ignored?: string[];
            result: components["schemas"]["Result"] | null;
        };
        Result: {
            /**
             * @description The rows behind the numbers.
             * @enum {string}
             */
            basis: "all" | "public" | "private";
            score: {
                median: number;
                mean: number;
                /** @description The sample standard deviation; null with one seed. */
                sd: number | null;
                /** @description Each run's score. */
                seeds: number[];
                /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. */
                interval: (number)[];
                /** @description The 95% interval of the mean. */
                meanInterval: (number)[];
                /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                seedVarianceIncluded: boolean;
            };
            tasks: {
                [key: string]: {
                    score: {
                        median: number;
                        mean: number;
                        /** @description The sample standard deviation; null with one seed. */
                        sd: number | null;
                        /** @description Each run's score. */
                        seeds: number[];
                        /** @description The 95% interval of the median. An end that the data cannot bound is the largest double. */
                        interval: (number)[];
                        /** @description The 95% interval of the mean. */
                        meanInterval: (number)[];
                        /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                        seedVarianceIncluded: boolean;
                    };
                    metrics: {
                        [key: string]: {
                            median: number | null;
                            mean: number | null;
                            /** @description The sample standard deviation; null with one seed. */
                            sd: number | null;
                            seeds: (number | null)[];
                            interval: (number)[] | null;
                            meanInterval: (number)[] | null;
                            /** @description False with one run, or identical ones: the intervals then cover the test set alone. */
                            seedVarianceIncluded: boolean;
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
                };
            };
            /** @description Of the test set. */
            version: number;
        };
        Comparison: {
            a: {
                /** Format: uuid */
                id: string;
                name: string;
            };
            b: {
                /** Format: uuid */
                id: string;
                name: string;
            };
            /** @enum {string} */
            statistic: "median" | "mean";
            /** @description A minus B. */
            difference: number;
            /** @description The 95% interval of the difference. */
            interval: (number)[];
            /** @description Two-sided. */
            p: number;
            /** @description At 0.05. If false, the two are not distinguishable. */
            significant: boolean;
            /** @description False if either entry has only one run. */
            seedVarianceIncluded: boolean;
            /** @description The tasks that both have. `p` and `significant` are corrected across them by Holm's method; `interval` is not. */
            tasks: {
                [key: string]: {
                    /** @description A minus B. */
                    difference: number;
                    /** @description The 95% interval of the difference. */
                    interval: (number)[];
                    /** @description Two-sided. */
                    p: number;
                    /** @description At 0.05. If false, the two are not distinguishable. */
                    significant: boolean;
                    /** @description False if either entry has only one run. */
                    seedVarianceIncluded: boolean;
                };
            };
        };
        Import: {
            /** Format: uuid */
            id: string;
            slug: string;
            /** @enum {string} */
            status: "queued" | "running" | "imported" | "rejected" | "failed";
            problems: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
            }[];
            warnings: {
                /** @description Stable, for scripts. */
                code: string;
                file?: string;
                /** @description From 1. */
                line?: number;
                message: string;
            }[];
            /** @description Each phase's test set, once imported. */
            versions: {
                phase: string;
                version: number;
                isNew: boolean;
            }[];
        };
        User: {
            /** Format: uuid */
            id: string;
            email: string;
            name: string;
            isAdmin: boolean;
        };
        NewUser: {
            email: string;
            name: string;
        };
        CreatedUser: {
            /** Format: uuid */
            id: string;
            email: string;
            name: string;
            isAdmin: boolean;
            /** @description Shown only this once. */
            token: string;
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
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Whether database and queue answer */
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
    getManifest: {
        parameters: {
            query?: {
                /** @description Needed only where there are several. */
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
    getLeaderboard: {
        parameters: {
            query?: {
                /** @description Needed only where there are several. */
                phase?: string;
                /** @description Needed only where there are several. */
                track?: string;
                /** @description Each team's best entry, or every public one. */
                entries?: "best" | "all";
                /** @description `median`, `mean` or a task's name, which may be written `task:NAME`. */
                sort?: string;
                /** @description In place of `entries`: those that no entry beats with as little of this. */
                frontier?: "parameters" | "pretrainingTokens" | "steps" | "flops";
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
    exportLeaderboard: {
        parameters: {
            query: {
                /** @description Needed only where there are several. */
                phase?: string;
                /** @description Needed only where there are several. */
                track?: string;
                /** @description Each team's best entry, or every public one. */
                entries?: "best" | "all";
                /** @description `median`, `mean` or a task's name, which may be written `task:NAME`. */
                sort?: string;
                /** @description In place of `entries`: those that no entry beats with as little of this. */
                frontier?: "parameters" | "pretrainingTokens" | "steps" | "flops";
                format: "csv" | "markdown" | "latex" | "json";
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
                /** @description Needed only where there are several. */
                phase?: string;
                /** @description Needed only where there are several. */
                track?: string;
                /** @description Checks the files without scoring them or spending quota. */
                dryRun?: "true" | "false";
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
                    /** @description Such as 110M or 1.1e8. */
                    parameters?: string;
                    pretrainingTokens?: string;
                    steps?: string;
                    /** @description Of training. */
                    flops?: string;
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
                    /** @description An archive of all seeds, one archive for each seed, or one file. */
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
    getSubmission: {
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
    compare: {
        parameters: {
            query: {
                /** @description A submission's id. */
                a: string;
                /** @description The submission to subtract. */
                b: string;
                /** @description Over the seeds. */
                statistic?: "median" | "mean";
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
    pushBenchmark: {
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
                "multipart/form-data": {
                    /** @description The text of benchmark.yaml. */
                    definition: string;
                    /** @description The gold files, each named by its path in the definition. */
                    file: string[];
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
            /** @description The outcome of a push */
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
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user behind the token */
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
            /** @description Create a user with an API token */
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
}
