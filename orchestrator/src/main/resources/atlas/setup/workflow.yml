# Runs Atlas on each issue that is labelled "atlas" and on each ticket that is listed by hand.
#
# Variables: ATLAS_REPOSITORY (owner/name of a repository that holds Atlas) and ATLAS_REF (a commit in it).
# Secrets:   ATLAS_STATE_KEY (32 or more random characters) and a model's key.
# Settings > Actions > General must allow GitHub Actions to create pull requests.
name: Atlas

on:
  issues:
    types: [labeled]
  issue_comment:
    types: [created]
  workflow_dispatch:
    inputs:
      tickets:
        description: Issue numbers, tracker keys or names of changes, between spaces
        required: true

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  # It has no secret of a model's, and is in no concurrency group, so a stranger's comment displaces nothing.
  admit:
    if: >-
      github.event_name == 'workflow_dispatch'
      || (github.event_name == 'issues' && github.event.label.name == 'atlas')
      || (github.event_name == 'issue_comment' && startsWith(github.event.comment.body, '/atlas '))
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
    outputs:
      tickets: ${{ steps.admit.outputs.tickets }}
    steps:
      - &settings
        name: Check the settings
        env:
          ATLAS_REPOSITORY: ${{ vars.ATLAS_REPOSITORY }}
          ATLAS_REF: ${{ vars.ATLAS_REF }}
        run: |
          if [ -z "$ATLAS_REPOSITORY" ] || [ -z "$ATLAS_REF" ]; then
            echo "::error::Set the repository variables ATLAS_REPOSITORY and ATLAS_REF to a repository that holds Atlas and a commit in it."
            exit 1
          fi
      - &atlas
        name: Get Atlas
        uses: actions/checkout@v6
        with:
          repository: ${{ vars.ATLAS_REPOSITORY }}
          ref: ${{ vars.ATLAS_REF }}
          token: ${{ secrets.ATLAS_SOURCE_TOKEN || github.token }}
          path: atlas
          persist-credentials: false
      - &build
        name: Build Atlas
        run: atlas/atlas --version
      - name: Check who asks
        id: admit
        env:
          GH_TOKEN: ${{ github.token }}
        run: atlas/atlas actions admit

  work:
    needs: admit
    strategy:
      fail-fast: false
      max-parallel: 4
      matrix:
        ticket: ${{ fromJSON(needs.admit.outputs.tickets) }}
    concurrency:
      group: atlas-${{ matrix.ticket }}
      cancel-in-progress: false
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - *settings
      - *atlas
      - *build
      - name: Get the project
        uses: actions/checkout@v6
        with:
          path: project
          fetch-depth: 0
          # Agents and checks can read the repository's settings, where the token would lie.
          persist-credentials: false
      - name: Set up the sandbox
        run: |
          if ! bwrap --unshare-pid --unshare-net --ro-bind / / true; then
            sudo apt-get update -qq
            sudo apt-get install -y -qq bubblewrap
            sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          fi

      # Install here what the project's checks need. The project is in the folder "project".

      - name: Work up to the next stop
        # Ends before the job does, so that the last step can still save the work.
        timeout-minutes: 330
        env: &environment
          ATLAS_ROOT: 'project'
          ATLAS_TICKET: ${{ matrix.ticket }}
          ATLAS_STATE_KEY: ${{ secrets.ATLAS_STATE_KEY }}
          GH_TOKEN: ${{ secrets.ATLAS_GITHUB_TOKEN || github.token }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
          OPENROUTER_API_KEY: ${{ secrets.OPENROUTER_API_KEY }}
          JIRA_URL: ${{ vars.JIRA_URL }}
          JIRA_USERNAME: ${{ vars.JIRA_USERNAME }}
          JIRA_API_TOKEN: ${{ secrets.JIRA_API_TOKEN }}
          JIRA_PERSONAL_TOKEN: ${{ secrets.JIRA_PERSONAL_TOKEN }}
          AZURE_DEVOPS_ORG_URL: ${{ vars.AZURE_DEVOPS_ORG_URL }}
          AZURE_DEVOPS_EXT_PAT: ${{ secrets.AZURE_DEVOPS_EXT_PAT }}
        run: exec atlas/atlas -C "$ATLAS_ROOT" actions work "$ATLAS_TICKET"
      - name: Push, open the pull request and comment
        if: always()
        env: *environment
        run: exec atlas/atlas -C "$ATLAS_ROOT" actions report --publish
