# Completion of vesseld for fish.

function __vesseld_wants_command
    set -l words (commandline -opc)
    test (count $words) = 1 -o "$words[2..]" = help
end

function __vesseld_in -a command
    set -l words (commandline -opc)
    test "$words[2]" = $command
end

# Whether the cursor is at that operand. The other arguments are the flags that take a value.
function __vesseld_at -a command wanted
    __vesseld_in $command; or return
    set -l operand 1
    set -l previous ''
    for word in (commandline -opc)[3..]
        if not contains -- $previous $argv[3..]; and not string match -qr -- '^-.' $word
            set operand (math $operand + 1)
        end
        set previous $word
    end
    test $operand = $wanted
end

function __vesseld_saves
    set -l words (string replace -r -- '^--data=' '--data'\n (commandline -opc))
    set -l folders $VESSELD_DATA $XDG_DATA_HOME/vesseld ~/.local/share/vesseld
    if set -l index (contains -i -- --data $words)
        set -p folders (string replace -r -- '^~' ~ $words[(math $index + 1)])
    end
    for path in $folders[1]/*.db
        string replace -r -- '.*/(.*)\.db$' '$1' $path
    end
end

# The arguments after the kind are words to choose from.
function __vesseld_offer -a kind
    set -l token (commandline -ct | string replace -r -- '^--[^=]*=' '')
    set -l earlier (string replace -r -- '[^,]*$' '' "$token")
    switch $kind
        case words
            string join \n -- $argv[2..]
        case list
            string join \n -- "$earlier"$argv[2..]
        case files
            string join \n -- $argv[2..]
            __fish_complete_path "$token"
        case folders
            __fish_complete_directories "$token"
        case saves
            __vesseld_saves
            __fish_complete_path "$token"
    end
end

complete -c vesseld -f
complete -c vesseld -n __vesseld_wants_command -l help -d 'List the commands'
complete -c vesseld -n __vesseld_wants_command -l version -d 'Show the version'
@COMMANDS@
