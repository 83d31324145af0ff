add_custom_target(strategies)
pb_add_folders(*/* folders)
