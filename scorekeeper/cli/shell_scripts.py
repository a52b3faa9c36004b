"""The scripts that make a shell ask for completions, and their installation.

Typer's own installer would set PowerShell's execution policy to Unrestricted, and would rewrite
a shell's settings. This one only ever adds a line to them.
"""

import codecs
import os
from pathlib import Path
from typing import Any

import typer

from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.files import file_errors
from scorekeeper.core.messages import tr
from scorekeeper.core.pasting import for_a_shell
from scorekeeper.core.words import quote
from scorekeeper.views import screen

_BASH = """\
_scorekeeper_completion() {
    local IFS=$'\\n' word
    COMPREPLY=()
    while read -r word; do
        [[ $word ]] && COMPREPLY+=("$word")
    done < <(env COMP_CWORD="$COMP_CWORD" \\
        COMP_WORDS="${COMP_WORDS[*]}" _SCOREKEEPER_COMPLETE=complete_bash "$1")
    return 0
}

complete -o default -F _scorekeeper_completion scorekeeper
"""
_ZSH = """\
#compdef scorekeeper

_scorekeeper_completion() {
  eval "$(env _TYPER_COMPLETE_ARGS="${words[1,$CURRENT]}" \\
    _SCOREKEEPER_COMPLETE=complete_zsh scorekeeper)"
}

compdef _scorekeeper_completion scorekeeper
# The first Tab loads this file in the function's place.
if [[ $funcstack[1] == _scorekeeper ]]; then _scorekeeper_completion; fi
"""
_FISH = """\
function __scorekeeper_completion
    env _SCOREKEEPER_COMPLETE=complete_fish _TYPER_COMPLETE_FISH_ACTION=$argv[1] \\
        _TYPER_COMPLETE_ARGS=(commandline -cp) scorekeeper
end

complete --command scorekeeper --no-files --condition '__scorekeeper_completion is-args' \\
    --arguments '(__scorekeeper_completion get-args)'
"""
_POWERSHELL = """\
Register-ArgumentCompleter -Native -CommandName scorekeeper -ScriptBlock {
    param($word, $command)
    try {
        $Env:_SCOREKEEPER_COMPLETE = 'complete_powershell'
        $Env:_TYPER_COMPLETE_ARGS = $command.ToString()
        $Env:_TYPER_COMPLETE_WORD_TO_COMPLETE = $word
        $offers = @(scorekeeper)
    } finally {
        $Env:_SCOREKEEPER_COMPLETE = $null
        $Env:_TYPER_COMPLETE_ARGS = $Env:_TYPER_COMPLETE_WORD_TO_COMPLETE = $null
    }
    foreach ($offer in $offers) {
        $text, $help = $offer -split ':::', 2
        [Management.Automation.CompletionResult]::new($text, $text, 'ParameterValue', $help)
    }
}
"""
SCRIPTS = {
    "bash": _BASH,
    "zsh": _ZSH,
    "fish": _FISH,
    "powershell": _POWERSHELL,
    "pwsh": _POWERSHELL,
}


def take_over_options(root: Any) -> None:
    """Make Typer's `--install-completion` and `--show-completion` use these scripts."""
    for option in root.params:
        if option.name in ("install_completion", "show_completion"):
            option.callback = _carry_out


def _carry_out(ctx: typer.Context, option: Any, asked: str | bool | None) -> None:
    if not asked or ctx.resilient_parsing:
        return
    shell = asked if isinstance(asked, str) else _running_shell()
    if option.name == "show_completion":
        print(SCRIPTS[shell], end="")
    else:
        screen.say(tr("Completion is in {path}. It works in a new terminal.", path=_install(shell)))
    raise typer.Exit


def _running_shell() -> str:
    import shellingham  # type: ignore[import-untyped]

    try:
        name: str = shellingham.detect_shell()[0]
    except shellingham.ShellDetectionFailure:
        name = ""
    if name not in SCRIPTS:
        raise NotFoundError("Completion works only in {shells:or}.", shells=list(SCRIPTS))
    return name


def _install(shell: str) -> Path:
    """Write a shell's script, have its settings load it, and give its path."""
    home = Path.home()
    if shell == "bash":
        script, settings = home / ".bash_completions/scorekeeper.sh", home / ".bashrc"
        line = "source '{}'".format(str(script).replace("'", "'\\''"))
    elif shell == "zsh":
        folder = Path(os.environ.get("ZDOTDIR") or home)
        script, settings = folder / ".zfunc/_scorekeeper", folder / ".zshrc"
        functions = "~/.zfunc" if folder == home else f"({_in_quotes(script.parent)})"
        line = f"fpath+={functions}; autoload -Uz compinit; compinit"
    elif shell == "fish":
        folder = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
        script, settings, line = folder / "fish/completions/scorekeeper.fish", None, ""
    else:
        settings = _profile(shell)
        script = settings.with_name("scorekeeper-completion.ps1")
        line = f'. "$PSScriptRoot/{script.name}"'
    with file_errors("write", script):
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(SCRIPTS[shell], encoding="ascii", newline="\n")
    if settings:
        _add_line(settings, line)
    return script


def _in_quotes(path: Path) -> str:
    return for_a_shell(quote(str(path)))


def _profile(shell: str) -> Path:
    """Ask PowerShell where its settings are."""
    import subprocess  # Only the installer should wait for it.

    ask = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; echo $profile"
    said = subprocess.run([shell, "-NoProfile", "-Command", ask], capture_output=True, check=False)
    if not (path := said.stdout.decode("utf-8-sig", "replace").strip()):
        raise NotFoundError(
            "PowerShell did not say where its profile is.",
            "Put what `--show-completion` prints there yourself.",
        )
    return Path(path)


def _add_line(settings: Path, line: str) -> None:
    """Add a line to a file that lacks it, and leave the file's other bytes as they are."""
    with file_errors("write", settings), settings.open("ab+") as file:
        file.seek(0)
        old = file.read()
        # Windows PowerShell writes its files as UTF-16.
        encoding = "utf-16-le" if old.startswith(codecs.BOM_UTF16_LE) else "utf-8"
        if line.encode(encoding, "surrogateescape") not in old:
            file.write(f"\n{line}\n".encode(encoding, "surrogateescape"))
